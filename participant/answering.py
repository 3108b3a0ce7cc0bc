"""What a phone sends. It arrives by plain POST, apart from the socket, so that nothing connects it to the phone."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from participant.redaction.redact import Redacted, redact
from participant.services import services
from stillroom import bounds
from stillroom.refusal import Refusal
from stillroom.room.answer import Answer, Receipt
from stillroom.validation import Message, Phrase, RandomHex, Text
from stillroom.web.plumbing import body

blueprint = Blueprint("answering", __name__, url_prefix="/api")

_LARGEST_BODY = 200_000


class _Choices(Message):
    keep: list[Text] = Field(default=[], max_length=bounds.REFLECTION_CHARACTERS)
    hide: list[Phrase] = Field(default=[], max_length=bounds.HIDDEN_WORDS)


class _Preview(_Choices):
    text: Text


class _Sent(Answer, _Choices):
    pass


class _CheckIn(Message):
    room_pass: Text = Field(alias="pass")
    id: RandomHex
    name: Phrase


@blueprint.before_request
def _limit_size() -> None:
    """Anyone may call these, so they take far less than an upload."""
    request.max_content_length = _LARGEST_BODY
    if (request.content_length or 0) > _LARGEST_BODY:
        raise _too_long()


@blueprint.post("/answers")
def send() -> ResponseReturnValue:
    sent = body(_Sent)
    redacted = _redacted(sent.text or "", sent)
    text = sent.text and redacted.text
    services.submissions.submit(sent if text == sent.text else sent.model_copy(update={"text": text}))
    return {"text": text, **({"names": redacted.names} if redacted.names else {})}


@blueprint.post("/answers/check")
def check() -> ResponseReturnValue:
    """For a phone that lost a reply, and no longer wants to send those words again to find out."""
    return {"stored": services.submissions.holds(body(Receipt))}


@blueprint.post("/answers/preview")
def preview() -> ResponseReturnValue:
    wanted = body(_Preview)
    return vars(_redacted(wanted.text, wanted))


@blueprint.post("/answers/withdraw")
def withdraw() -> ResponseReturnValue:
    if changed_room := services.submissions.withdraw(body(Receipt)):
        services.screens.broadcast(changed_room)
    return {}


@blueprint.post("/check-ins")
def check_in() -> ResponseReturnValue:
    """The one thing that a phone sends with a name."""
    asked = body(_CheckIn)
    services.submissions.check_in(asked.room_pass, asked.id, asked.name)
    return {}


def _redacted(text: str, chosen: _Choices) -> Redacted:
    if len(text) > bounds.REFLECTION_CHARACTERS:
        raise _too_long()
    return redact(text, chosen.keep, chosen.hide)


def _too_long() -> Refusal:
    return Refusal(
        "too_large", f"A reflection can be up to {bounds.REFLECTION_CHARACTERS:,} characters. Please shorten this one."
    )
