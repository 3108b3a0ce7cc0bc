"""The report for a sponsor, of a room or of a course."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from facilitator.access import my_courses
from facilitator.report.contents import by_baseline, reported_class
from facilitator.report.pooling import pooled_points
from facilitator.review.comparisons import followed_room
from facilitator.review.overview import caution
from stillroom.jobs.turns import in_turns
from stillroom.language.catalogues import languages
from stillroom.language.speaking import current_language, speaking
from stillroom.room.state import Room
from stillroom.server.web.following import follows
from stillroom.server.web.long_pages import page_in_turns
from stillroom.server.web.services import use
from stillroom.store.teacher.notes import Notes
from stillroom.store.teacher.review_state import ReviewState
from stillroom.store.teacher.rooms import Rooms

blueprint = Blueprint("report", __name__)


@blueprint.get("/console/rooms/<room_id>/report")
def of_room(room_id: str) -> ResponseReturnValue:
    room = followed_room(room_id)
    return _render([room], title=room.setup.title, back=f"/console/rooms/{room_id}/review")


@blueprint.get("/console/courses/<course_id>/report")
def of_course(course_id: str) -> ResponseReturnValue:
    follows(use(ReviewState).of(course_id=course_id))
    course = my_courses().get(course_id)
    rooms = [use(Rooms).get(room.id) for room in in_turns(my_courses().rooms_in(course_id)) if room.started]
    for_sponsor = use(Notes).of_course(course_id)["text"]
    return _render(rooms, title=course.name, back=f"/console/courses/{course_id}", course=course, foreword=for_sponsor)


def _render(rooms: list[Room], **more: object) -> bytes:
    """The sheet is in its reader's language, and the controls around it in the teacher's."""
    wanted = request.args.get("language", "")
    reader = wanted if wanted in languages() else current_language()
    with speaking(reader):
        classes = [reported_class(room) for room in in_turns(rooms)]
        sheet = page_in_turns(
            "facilitator/report/sheet.html",
            classes=classes,
            series=by_baseline(classes),
            pooled_points=pooled_points,
            caution=caution,
            **more,
        )
    return page_in_turns(
        "facilitator/report/report.html", classes=classes, reader=reader, drawn=Markup(sheet.decode()), **more
    )
