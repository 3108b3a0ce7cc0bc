"""Check what arrives from outside against a model, and name what is wrong with it."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from stillroom.refusal import Refusal


def _storable(text: str) -> str:
    """No database takes a NUL or half a surrogate pair, and browsers disagree about line ends."""
    return text.encode(errors="replace").decode().replace("\0", "").replace("\r\n", "\n")


Text = Annotated[str, AfterValidator(_storable)]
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
