"""A course's page as Stillroom serves it: the app, its description and its calendar."""

from flask import Blueprint, Response, jsonify, render_template
from flask.typing import ResponseReturnValue

from participant.admission import find_course
from stillroom.course.classes import Course
from stillroom.jobs.turns import OneAtATime
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.server.web.assets import asset_text
from stillroom.server.web.course_page.calendar import calendar_of
from stillroom.server.web.course_page.description import Addresses, CoursePageJson, ServedJson, described
from stillroom.server.web.course_page.weeks import Weeks
from stillroom.server.web.downloads import download
from stillroom.server.web.following import follows
from stillroom.server.web.handout import Handouts
from stillroom.server.web.join_links import JoinLink
from stillroom.server.web.services import current_clock, use
from stillroom.store.public.lookup import Lookup
from stillroom.store.public.questions import Questions

blueprint = Blueprint("course", __name__, url_prefix="/r/<code>")

_DRAWING = OneAtATime()


def course_page(course: Course) -> str:
    with _DRAWING:
        return render_template("participant/between_classes/course.html", course=_described(course))


def waiting_wall(course: Course, link: JoinLink) -> str:
    return render_template("participant/between_classes/wall.html", course=course, link=link)


@blueprint.get("/course")
def page(code: str) -> ResponseReturnValue:
    return course_page(find_course(code))


@blueprint.get("/course.json")
def description(code: str) -> ResponseReturnValue:
    course = find_course(code)
    with _DRAWING:
        return jsonify(_described(course))


@blueprint.get("/course.ics")
def calendar(code: str) -> ResponseReturnValue:
    course = find_course(code)
    return download(
        calendar_of(course, use(Weeks).meetings(course), current_clock()()), course.name, "ics", "text/calendar"
    )


@blueprint.get("/course/<week_id>")
def handout(code: str, week_id: str) -> ResponseReturnValue:
    for week in use(Weeks).shared(find_course(code)):
        if week.id == week_id:
            return use(Handouts).download(week.handout)
    raise Refusal("not_found", _("That practice is not shared."))


@blueprint.get("/offline.js")
def service_worker(code: str) -> ResponseReturnValue:
    """Its address must never change, so it has no hash. It also answers for the code's own address, on the QR card."""
    headers = {"Service-Worker-Allowed": f"/r/{find_course(code).code}"}
    return Response(asset_text("participant/between_classes/offline.worker.js"), 200, headers, "text/javascript")


def _described(course: Course) -> CoursePageJson:
    follows(use(Weeks).basis(course))
    here, rooms = f"/r/{course.code}", use(Lookup).weeks_of(course.id)
    served: ServedJson = {
        "code": course.code,
        "rooms": [room.id for room in rooms],
        "open_since": max((room.opened_at for room in rooms if not room.ended), default=0),
        "takes_questions": course.takes_questions,
        "replies": use(Questions).shared_with(course.id),
    }
    where = Addresses(
        f"{here}/course.ics",
        f"{here}/recordings/{{}}".format,
        f"{here}/attachments/{{}}".format,
        f"{here}/course/{{}}".format,
    )
    return described(course, use(Weeks), use(Weeks).shared(course), where, served)
