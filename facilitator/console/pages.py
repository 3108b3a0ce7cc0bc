"""The console's page, and the forms that open a room."""

import sys
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from facilitator.access import current_access, my_preferences, open_to_remotes
from facilitator.console.api import open_my_room
from facilitator.console.opening import BeforeOpening, end_earlier_rooms
from stillroom.jobs.turns import in_turns
from stillroom.language.translatable import Translatable, _
from stillroom.room.setup import RoomChoices
from stillroom.script.built_in import grounding_steps
from stillroom.script.kinds import Poll, Reflect
from stillroom.script.kinds.base import DescribedJson
from stillroom.server.web.join_links import join_links
from stillroom.server.web.services import use
from stillroom.settings import Settings
from stillroom.store.database.connection import Database
from stillroom.store.public.lookup import Lookup
from stillroom.store.teacher.inbox import Inbox
from stillroom.store.teacher.rooms import Rooms
from stillroom.validation import parse

blueprint = Blueprint("console", __name__)

# Those of feet-on-the-floor.md, for translating. Its spoken words are in templates/grounding.html.
GROUNDING_NOTES = (
    _(
        "This is for steadying a room. Use your everyday voice. "
        "It leaves out the breath on purpose, since attending to it can feed panic."
    ),
    _("The hands are for anyone who cannot feel their feet, or would rather not."),
    _("Afterward, give people a moment to move or drink some water."),
)


@blueprint.post("/console/rooms")
def open_from_form() -> ResponseReturnValue:
    """Open a room, or if there is something to settle first, ask the teacher about it."""
    chosen = _choices(request.form)
    if "settled" not in request.form and BeforeOpening.of(chosen).has_questions:
        return redirect(url_for(".before_opening", **_as_form(chosen)))
    room = open_my_room(chosen)
    my_preferences().set("screens", chosen.screens)
    end_earlier_rooms(room.setup.id, request.form.getlist("end"), erasing=request.form.getlist("erase"))
    return redirect(url_for(".page", room_id=room.setup.id))


@blueprint.get("/console/opening")
def before_opening() -> ResponseReturnValue:
    chosen = _choices(request.args)
    return render_template(
        "facilitator/console/before_opening.html", asking=BeforeOpening.of(chosen), chosen=_as_form(chosen)
    )


@blueprint.get("/console/rooms/<room_id>")
@open_to_remotes
def page(room_id: str) -> ResponseReturnValue:
    room = use(Rooms).get(room_id)
    setup = room.setup
    code = use(Lookup).code_to_join(setup)
    afterward = url_for("facilitator.review.page", room_id=room_id)
    if setup.rehearsal:
        afterward = url_for("facilitator.library.preview", script_id=setup.script_id)
    if room.progress.state == "ended":
        return redirect(afterward)
    return render_template(
        "facilitator/console/console.html",
        setup=setup,
        afterward=afterward,
        is_remote=current_access().is_remote,
        grounding=[_with_its_note_translated(step.described(setup.pace)) for step in grounding_steps()],
        question_names={step.kind: step.name for step in (Reflect(), Poll(options=()))},
        code=code,
        join_links=join_links(f"/r/{code}"),
        inbox=Inbox(use(Database), room_id=room_id),
        course=use(Lookup).course_of(room_id),
        system=sys.platform,
        port=use(Settings).port,
        parts=[[section.start, section.stop] for section in setup.sections],
        steps=[step.described(setup.pace) for step in in_turns(setup.steps)],
    )


def _with_its_note_translated(step: DescribedJson) -> DescribedJson:
    return {**step, "note": Translatable(step["note"])} if "note" in step else step


def _choices(form: MultiDict[str, str]) -> RoomChoices:
    filled_in = {name: value for name, value in form.items() if value}
    same = [value for name, value in filled_in.items() if name.startswith("same-") and value != "no"]
    return parse(RoomChoices, {**filled_in, "same_as_before": same}, from_form=True)


def _as_form(chosen: RoomChoices) -> dict[str, Any]:
    return chosen.model_dump(exclude_defaults=True)
