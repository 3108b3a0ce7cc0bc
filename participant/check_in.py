"""Asking to be checked on: the one thing that a phone sends with a name."""

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field

from participant.door import door
from stillroom.messages import Message, Phrase, RandomHex, Text
from stillroom.web import body

blueprint = Blueprint("check_in", __name__)


class _CheckIn(Message):
    room_pass: Text = Field(alias="pass")
    id: RandomHex
    name: Phrase


@blueprint.post("/api/check-ins")
def check_in() -> ResponseReturnValue:
    asked = body(_CheckIn)
    door.letter_slot.check_in(asked.room_pass, asked.id, asked.name)
    return {}
