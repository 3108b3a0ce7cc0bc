"""Answers arrive by plain POST, apart from the socket, so that nothing connects them to a phone."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from participant.door import door
from participant.redaction.redact import Redacted, redact
from stillroom import limits
from stillroom.answer import Answer, Receipt
from stillroom.messages import Message, Text
from stillroom.refusal import Refusal
from stillroom.web import body

blueprint = Blueprint("answers", __name__, url_prefix="/api/answers")

_LARGEST_BODY = 200_000


class _Keeping(Message):
    keep: list[Text] = Field(default=[], max_length=limits.REFLECTION_CHARACTERS)


class _Preview(_Keeping):
    text: Text


class _Sent(Answer, _Keeping):
    pass


@blueprint.before_request
def _limit_size() -> None:
    """Anyone may call these, so they take far less than an upload."""
    request.max_content_length = _LARGEST_BODY
    if (request.content_length or 0) > _LARGEST_BODY:
        raise _too_long()


@blueprint.post("")
def send() -> ResponseReturnValue:
    sent = body(_Sent)
    text = sent.text and _redacted(sent.text, sent.keep).text
    door.letter_slot.post(sent if text == sent.text else sent.model_copy(update={"text": text}))
    return {"text": text}


@blueprint.post("/preview")
def preview() -> ResponseReturnValue:
    wanted = body(_Preview)
    return vars(_redacted(wanted.text, wanted.keep))


@blueprint.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    if changed_room := door.letter_slot.withdraw(body(Receipt)):
        door.screens.broadcast(changed_room)
    return {}


def _redacted(text: str, keep: list[str]) -> Redacted:
    if len(text) > limits.REFLECTION_CHARACTERS:
        raise _too_long()
    return redact(text, keep)


def _too_long() -> Refusal:
    return Refusal("too_large", "A reflection can be up to 5,000 characters. Please shorten this one.")
