"""The report for a sponsor, of a room or of a course."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from facilitator.access import my_courses
from facilitator.report.contents import by_measure, reported_class
from facilitator.report.pooling import pooled_points
from facilitator.review.overview import caution
from stillroom.jobs.turns import in_turns
from stillroom.room.state import Room
from stillroom.server.web.services import use
from stillroom.store.teacher.answers import Answers
from stillroom.store.teacher.notes import Notes
from stillroom.store.teacher.rooms import Rooms

blueprint = Blueprint("report", __name__)


@blueprint.get("/console/rooms/<room_id>/report")
def of_room(room_id: str) -> ResponseReturnValue:
    room = use(Rooms).get(room_id)
    return _render([room], title=room.setup.title, back=f"/console/rooms/{room_id}/review")


@blueprint.get("/console/courses/<course_id>/report")
def of_course(course_id: str) -> ResponseReturnValue:
    course = my_courses().get(course_id)
    rooms = [use(Rooms).get(room.id) for room in in_turns(my_courses().rooms_in(course_id)) if room.started]
    for_sponsor = use(Notes).of_course(course_id)["text"]
    return _render(rooms, title=course.name, back=f"/console/courses/{course_id}", course=course, foreword=for_sponsor)


def _render(rooms: list[Room], **more: object) -> str:
    watched = rooms and {"room": rooms[0].setup.id, "tag": use(Answers).review_tag(rooms[0].setup.id)}
    classes = [reported_class(room) for room in in_turns(rooms)]
    return render_template(
        "facilitator/report/report.html",
        classes=classes,
        measures=by_measure(classes),
        watched=watched,
        pooled_points=pooled_points,
        caution=caution,
        **more,
    )
