"""Check what arrives from outside against a model, and name what is wrong with it."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from stillroom import bounds
from stillroom.refusal import Refusal


def _storable(text: str) -> str:
    """No database takes a NUL or half a surrogate pair, and browsers disagree about line ends."""
    return text.encode(errors="replace").decode().replace("\0", "").replace("\r\n", "\n")


def _one_line(text: str) -> str:
    if not text.split():
        raise ValueError("Type some words")
    return " ".join(text.split())


Text = Annotated[str, AfterValidator(_storable)]
ShortText = Annotated[Text, Field(max_length=bounds.PHRASE_CHARACTERS)]
Phrase = Annotated[ShortText, AfterValidator(_one_line)]
RandomHex = Annotated[str, Field(pattern="^[0-9a-fA-F]{32}$")]
Index = Annotated[int, Field(ge=0, lt=2**31)]


class Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


M = TypeVar("M", bound=Message)


def parse(model: type[M], data: object, *, from_form: bool = False) -> M:
    """Read JSON bytes or decoded data. A form sends numbers as text, so there they are converted."""
    try:
        if isinstance(data, bytes):
            return model.model_validate_json(data)
        return model.model_validate(data, strict=not from_form)
    except ValidationError as invalid:
        problem = invalid.errors(include_input=False)[0]
        field = ".".join(map(str, problem["loc"])) or "The request"
        cause = problem["msg"].removeprefix("Value error, ")
        raise Refusal("bad_request", f"{field}: {cause}.") from None
