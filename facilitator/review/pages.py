"""Reading what a room said."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from facilitator.access import my_rooms, open_to_remotes
from facilitator.desk import desk
from facilitator.review.formats import review_json
from facilitator.review.overview import section_times, side_by_side
from stillroom.room import Room

blueprint = Blueprint("review", __name__)


@blueprint.get("/console/rooms/<room_id>/review")
def page(room_id: str) -> ResponseReturnValue:
    room = desk.room(room_id)
    return _render("review/review.html", room, can_compare=len(_of_same_script(room)) > 1)


@blueprint.get("/console/rooms/<room_id>/print")
def printable(room_id: str) -> ResponseReturnValue:
    return _render("review/print.html", desk.room(room_id))


@blueprint.get("/console/rooms/<room_id>/summary")
def summary(room_id: str) -> ResponseReturnValue:
    return _render("review/summary.html", desk.room(room_id))


@blueprint.get("/console/rooms/<room_id>/compare")
def compare(room_id: str) -> ResponseReturnValue:
    room = desk.room(room_id)
    rooms = _of_same_script(room)
    rows = side_by_side([desk.answers.questions(other) for other in rooms])
    return render_template("review/compare.html", room=room, rooms=rooms, rows=rows)


@blueprint.get("/api/rooms/<room_id>/review")
@open_to_remotes
def review(room_id: str) -> ResponseReturnValue:
    return {"questions": [review_json(question) for question in desk.answers.questions(desk.room(room_id))]}


def _render(template: str, room: Room, **more: object) -> str:
    questions, notes = desk.answers.questions(room), desk.rooms.notes(room.plan.id)
    return render_template(template, room=room, questions=questions, notes=notes, times=section_times(room), **more)


def _of_same_script(room: Room) -> list[Room]:
    return [other for other in reversed(my_rooms()) if other.plan.script_id == room.plan.script_id]
