"""Reading what a room said: on a page, as JSON, or as a download."""

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from facilitator.access import my_rooms, open_to_remotes
from facilitator.review.exports import FORMATS, Export, review_json
from facilitator.review.overview import caution, section_times, side_by_side, standing
from facilitator.services import services
from stillroom.room.state import Room
from stillroom.web.plumbing import download

blueprint = Blueprint("review", __name__)


@blueprint.get("/console/rooms/<room_id>/review")
def page(room_id: str) -> ResponseReturnValue:
    room = services.room(room_id)
    return _render("facilitator/review/review.html", room, can_compare=len(_of_same_script(room)) > 1)


@blueprint.get("/console/rooms/<room_id>/print")
def printable(room_id: str) -> ResponseReturnValue:
    return _render("facilitator/review/print.html", services.room(room_id))


@blueprint.get("/console/rooms/<room_id>/summary")
def summary(room_id: str) -> ResponseReturnValue:
    return _render("facilitator/review/summary.html", services.room(room_id))


@blueprint.get("/console/rooms/<room_id>/compare")
def compare(room_id: str) -> ResponseReturnValue:
    room = services.room(room_id)
    rooms = _of_same_script(room)
    rows = side_by_side([services.answers.questions(other) for other in rooms])
    return render_template("facilitator/review/compare.html", room=room, rooms=rooms, rows=rows)


@blueprint.get("/api/rooms/<room_id>/review")
@open_to_remotes
def review(room_id: str) -> ResponseReturnValue:
    return {"questions": [review_json(question) for question in services.answers.questions(services.room(room_id))]}


@blueprint.get("/api/rooms/<room_id>/export.<extension>")
def export(room_id: str, extension: str) -> ResponseReturnValue:
    room = services.room(room_id)
    write, mimetype = FORMATS.get(extension) or abort(404)
    notes = services.notes.of(room_id)
    questions = services.answers.questions(room)
    content = write(Export(room.plan.title, questions, notes["private"]["text"], notes["sponsor"]["text"]))
    return download(content, f"{room.plan.title} {room.plan.code}", extension, mimetype)


def _render(template: str, room: Room, **more: object) -> str:
    return render_template(
        template,
        room=room,
        tag=services.answers.review_tag(room.plan.id),
        questions=services.answers.questions(room),
        notes=services.notes.of(room.plan.id),
        times=section_times(room),
        standing=standing,
        caution=caution,
        **more,
    )


def _of_same_script(room: Room) -> list[Room]:
    return [
        other for other in reversed(my_rooms()) if other.plan.script_id == room.plan.script_id and other.has_started
    ]
