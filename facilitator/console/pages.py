"""The console's page, and the form that opens a room."""

import sys

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from facilitator.access import current_access, open_to_remotes
from facilitator.console.api import open_my_room
from stillroom.jobs.turns import in_turns
from stillroom.room.setup import RoomChoices
from stillroom.script.built_in import grounding_steps
from stillroom.server.web.join_links import join_links
from stillroom.server.web.services import use
from stillroom.settings import Settings
from stillroom.store.public.lookup import Lookup
from stillroom.store.teacher.rooms import Rooms
from stillroom.validation import parse

blueprint = Blueprint("console", __name__)


@blueprint.post("/console/rooms")
def open_from_form() -> ResponseReturnValue:
    filled_in = {name: value for name, value in request.form.items() if value}
    room = open_my_room(parse(RoomChoices, filled_in, from_form=True))
    return redirect(url_for(".page", room_id=room.setup.id))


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
        grounding=[step.described(setup.pace) for step in grounding_steps()],
        code=code,
        join_links=join_links(use(Settings), f"/r/{code}"),
        hosted=use(Settings).is_hosted,
        system=sys.platform,
        port=use(Settings).port,
        parts=[[section.start, section.stop] for section in setup.sections],
        steps=[step.described(setup.pace) for step in in_turns(setup.steps)],
    )
