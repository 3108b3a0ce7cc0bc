"""Answers arrive by plain POST, apart from the socket, so that nothing connects them to a phone."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from participant.door import door
from stillroom.answer import Answer, check_length
from stillroom.web import body

blueprint = Blueprint("answers", __name__, url_prefix="/api/answers")


@blueprint.post("")
def send() -> ResponseReturnValue:
    answer = body(Answer)
    check_length(answer.text or "")
    door.letter_slot.post(answer)
    return {"text": answer.text}
