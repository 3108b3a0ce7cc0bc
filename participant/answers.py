"""Answers arrive by plain POST, apart from the socket, so that nothing connects them to a phone."""

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field

from participant.door import door
from participant.redaction.redact import Redacted, redact
from stillroom import limits
from stillroom.answer import Answer, Receipt
from stillroom.messages import Message, Text
from stillroom.refusal import Refusal
from stillroom.sockets import broadcast
from stillroom.web import body

blueprint = Blueprint("answers", __name__, url_prefix="/api/answers")


class _Keeping(Message):
    keep: list[Text] = Field(default=[], max_length=limits.REFLECTION_CHARACTERS)


class _Preview(_Keeping):
    text: Text


class _Sent(Answer, _Keeping):
    pass


@blueprint.post("")
def send() -> ResponseReturnValue:
    sent = body(_Sent)
    answer = sent.model_copy(update={"text": _redacted(sent.text, sent.keep).text}) if sent.text else sent
    door.letter_slot.post(answer)
    return {"text": answer.text}


@blueprint.post("/preview")
def preview() -> ResponseReturnValue:
    wanted = body(_Preview)
    return vars(_redacted(wanted.text, wanted.keep))


@blueprint.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    if changed_room := door.letter_slot.withdraw(body(Receipt)):
        broadcast(door.socketio, changed_room, door.clock())
    return {}


def _redacted(text: str, keep: list[str]) -> Redacted:
    if len(text) > limits.REFLECTION_CHARACTERS:
        raise Refusal("too_large", "A reflection can be up to 5,000 characters. Please shorten this one.")
    return redact(text, keep)
