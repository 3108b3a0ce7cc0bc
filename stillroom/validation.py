"""Check what arrives from outside against a model, and name what is wrong with it."""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from stillroom import bounds
from stillroom.language.catalogues import languages
from stillroom.language.translatable import Translatable, _
from stillroom.refusal import Refusal

# By pydantic's name for the fault, or the first word of that. Its own messages are written for programmers.
_CAUSES = {
    "missing": _("This is missing."),
    "string_too_long": _("That is too long. It can have up to %(max_length)s characters."),
    "too_long": _("That is too many. There can be up to %(max_length)s."),
    "greater_than": _("Choose a number above %(gt)s."),
    "greater_than_equal": _("Choose a number that is at least %(ge)s."),
    "less_than": _("Choose a number below %(lt)s."),
    "less_than_equal": _("Choose a number that is at most %(le)s."),
    "literal_error": _("Choose from %(expected)s."),
    "string_pattern_mismatch": _("This is not in the form that it needs."),
    "string": _("This needs to be text."),
    "int": _("This needs to be a whole number."),
    "float": _("This needs to be a number."),
    "finite": _("This needs to be a number."),
    "datetime": _("This needs to be a date and time, such as 2027-03-23T18:30+01:00."),
    "timezone": _("This needs its offset from UTC, such as +01:00."),
    "bool": _("This needs to be true or false."),
    "list": _("This needs to be a list."),
    "model": _("This needs to be a JSON object."),
    "json": _("This is not JSON."),
}


def _storable(text: str) -> str:
    """No database takes a NUL or half a surrogate pair, and browsers disagree about line ends."""
    return text.encode(errors="replace").decode().replace("\0", "").replace("\r\n", "\n")


def one_line(text: str) -> str:
    if not text.split():
        raise ValueError(_("Type some words."))
    return " ".join(text.split())


def _spoken(language: str) -> str:
    if language and language not in languages():
        raise ValueError(_("Choose from %(expected)s.", expected=", ".join(languages())))
    return language


Text = Annotated[str, AfterValidator(_storable)]
ShortText = Annotated[Text, Field(max_length=bounds.PHRASE_CHARACTERS)]
Phrase = Annotated[ShortText, AfterValidator(one_line)]
Title = Annotated[Text, Field(max_length=bounds.TITLE_CHARACTERS), AfterValidator(one_line)]
RandomHex = Annotated[str, Field(pattern="^[0-9a-fA-F]{32}$")]
Language = Annotated[str, AfterValidator(_spoken)]  # Empty to follow the browser.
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
        field = ".".join(map(str, problem["loc"])) or str(_("The request"))
        raise Refusal("bad_request", _cause(problem["type"], problem.get("ctx", {})), field=field) from None


def _cause(kind: str, details: dict[str, Any]) -> Translatable:
    if kind == "value_error" and isinstance(ours := details["error"].args[0], Translatable):
        return ours
    if kind == "too_long" and details["field_type"] != "List":
        kind = "string_too_long"
    cause = _CAUSES.get(kind) or _CAUSES.get(kind.partition("_")[0], _("This could not be read."))
    return cause.filled(**details)
