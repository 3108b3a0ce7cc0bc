"""Downloading a room's released answers."""

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from facilitator.desk import desk
from facilitator.review.formats import FORMATS, Export
from stillroom.web import download

blueprint = Blueprint("exports", __name__)


@blueprint.get("/api/rooms/<room_id>/export.<extension>")
def export(room_id: str, extension: str) -> ResponseReturnValue:
    room = desk.room(room_id)
    write, mimetype = FORMATS.get(extension) or abort(404)
    content = write(Export(room.plan.title, desk.answers.questions(room), desk.rooms.notes(room_id)))
    return download(content, f"{room.plan.title} {room.plan.code}", extension, mimetype)
