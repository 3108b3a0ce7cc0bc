"""A course's page, and its printable QR card."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from facilitator.access import my_courses, my_preferences, my_rooms, my_scripts
from facilitator.courses.api import dates_as_json
from facilitator.courses.moving import baseline_rooms
from stillroom.script.built_in import practices
from stillroom.server.reach.reach import Reach
from stillroom.server.web.join_links import chosen_join_link, join_links
from stillroom.server.web.services import use
from stillroom.store.database.connection import Database
from stillroom.store.teacher.inbox import Inbox
from stillroom.store.teacher.notes import Notes

blueprint = Blueprint("courses", __name__, url_prefix="/console/courses/<course_id>")


@blueprint.get("")
def page(course_id: str) -> ResponseReturnValue:
    course = my_courses().get(course_id)
    return render_template(
        "facilitator/courses/course.html",
        course=course,
        dates=dates_as_json(course),
        questions_waiting=Inbox(use(Database), course_id=course_id).waiting,
        rooms=my_courses().rooms_in(course_id),
        baseline_rooms=baseline_rooms(course_id),
        scripts={listing.id: listing for listing in my_scripts().in_her_language_first()},
        hidden=practices() if my_preferences().get("samples") == "hidden" else {},
        loose_rooms=my_rooms().page(course_id=None, started=True).rooms,
        for_sponsor=use(Notes).of_course(course_id),
    )


@blueprint.get("/card")
def card(course_id: str) -> ResponseReturnValue:
    course = my_courses().get(course_id)
    path = f"/r/{course.code}"
    return render_template(
        "facilitator/courses/card.html",
        course=course,
        # A card lasts for weeks, so it has the https address even while that does not answer.
        link=chosen_join_link(path, request.args.get("address", use(Reach).https_address)),
        links=join_links(path),
    )
