"""The places of the library, each script's pages, and the editor."""

import math
from itertools import chain

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from facilitator.access import current_access, my_courses, my_history, my_preferences, my_rooms, my_scripts
from stillroom.jobs.turns import in_turns
from stillroom.language.speaking import current_language, current_locale
from stillroom.refusal import Refusal
from stillroom.script.built_in import other_versions, practices
from stillroom.script.pace import Pace
from stillroom.server.web.plumbing import page_number
from stillroom.server.web.services import use
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.teacher.inbox import Inbox, count_waiting
from stillroom.store.teacher.recordings import scripts_with_a_lost_recording

blueprint = Blueprint("library", __name__)


@blueprint.get("/console")
def dashboard() -> ResponseReturnValue:
    """Her first page is her next class. Until she has a course, it is the scripts."""
    return courses() if my_courses().newest_first() and "q" not in request.args else scripts()


@blueprint.get("/console/courses")
def courses() -> ResponseReturnValue:
    listed = {listing.id: listing for listing in my_scripts().search()}
    in_order = sorted(my_courses().newest_first(), key=lambda course: (course.classes.are_over, -course.last_led_at))
    waiting = {course.id: Inbox(use(Database), course_id=course.id).waiting for course in in_turns(in_order)}
    with_more = (course for course in in_order if not listed.keys().isdisjoint(course.classes.to_come))
    due = min(with_more, key=lambda course: date.at if (date := course.classes.next_date) else math.inf, default=None)
    return _place("courses", due=due, courses=in_order, scripts=listed, questions_waiting=waiting)


@blueprint.get("/console/scripts")
def scripts() -> ResponseReturnValue:
    query, hides_samples = request.args.get("q", ""), my_preferences().get("samples") == "hidden"
    found = [one for one in my_scripts().last_used_first(query) if not (hides_samples and one.id in practices())]
    others = other_versions(current_language())
    folded = [one for one in found if one.id in others and not (one.used_at or query)]
    return _place(
        "scripts",
        query=query,
        scripts=[listing for listing in found if listing not in folded],
        in_other_languages=folded,
        hides_samples=hides_samples,
        has_led=bool(my_rooms().page().rooms),
        language_name=_language_name,
        deleted=my_history().deleted(),
    )


@blueprint.get("/console/past")
def past_rooms() -> ResponseReturnValue:
    past = my_rooms().page(page_number("past"), ended=True)
    waiting = {room.id: count_waiting(use(Database), room.id) for room in past.rooms}
    return _place("past", past_rooms=past, questions_waiting=waiting)


def _place(name: str, **contents: object) -> str:
    unheard = scripts_with_a_lost_recording(use(Database), use(MediaFiles), current_access().owner)
    return render_template(
        f"facilitator/library/places/{name}.html",
        place=name,
        open_rooms=my_rooms().page(page_number("open"), ended=False),
        unheard=[listing for listing in my_scripts().search() if listing.id in unheard] if unheard else [],
        **contents,
    )


@blueprint.get("/console/scripts/<script_id>")
def preview(script_id: str) -> ResponseReturnValue:
    for deleted in my_history().deleted():
        if deleted.id == script_id:
            return render_template("facilitator/library/deleted.html", script=deleted), 404
    courses = my_courses().newest_first()
    due_in = [course.id for course in courses if course.classes.to_come[:1] == (script_id,)]
    return render_template(
        "facilitator/library/script.html",
        entry=my_scripts().get(script_id),
        has_versions=bool(my_history().versions(script_id)),
        pace=Pace(),
        screens=my_preferences().get("screens"),
        help_contact=my_rooms().last_help_contact(),
        courses=courses,
        course_id=request.args.get("course") or (due_in[0] if len(due_in) == 1 else None),
    )


@blueprint.get("/console/scripts/<script_id>/versions")
def versions(script_id: str) -> ResponseReturnValue:
    """List a script's earlier versions, with the text of one."""
    earlier, wanted = my_history().versions(script_id), request.args.get("version", type=int)
    shown = next(chain((one for one in earlier if one.version == wanted), earlier), None)
    return render_template(
        "facilitator/library/versions.html",
        entry=my_scripts().get(script_id),
        versions=earlier,
        shown=shown,
        text=shown and my_history().text_of(script_id, shown.version),
    )


@blueprint.get("/console/scripts/<script_id>/print")
def printable(script_id: str) -> ResponseReturnValue:
    return render_template("facilitator/library/script_print.html", entry=my_scripts().get(script_id))


@blueprint.get("/console/scripts/<script_id>/run-sheet")
def run_sheet(script_id: str) -> ResponseReturnValue:
    return render_template("facilitator/library/run_sheet.html", entry=my_scripts().get(script_id))


@blueprint.get("/console/scripts/new")
def new_script() -> ResponseReturnValue:
    return render_template("facilitator/library/editor.html", saved={"id": None, "text": "", "version": 0})


@blueprint.get("/console/scripts/<script_id>/edit")
def edit_script(script_id: str) -> ResponseReturnValue:
    try:
        entry = my_scripts().get(script_id)
    except Refusal as refusal:  # Still serve the editor, since this browser may hold unsaved work.
        gone = {"id": script_id, "text": "", "version": 0, "gone": True}
        return render_template("facilitator/library/editor.html", saved=gone), refusal.status
    saved = {"id": None if entry.built_in else entry.id, "text": entry.text, "version": entry.version}
    return render_template("facilitator/library/editor.html", saved=saved)


def _language_name(code: str) -> str:
    return str(current_locale().languages.get(code, ""))
