"""Opening a room, its console page, and leading it over HTTP."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from facilitator.access import current_access, my_scripts, open_to_remotes
from facilitator.desk import desk
from stillroom.choices import RoomChoices
from stillroom.commands import Command
from stillroom.detours import GROUNDING
from stillroom.joining import ways_in
from stillroom.messages import parse
from stillroom.room import Room
from stillroom.web import body

blueprint = Blueprint("console", __name__)


def _open(chosen: RoomChoices) -> Room:
    return desk.rooms.open(current_access().owner, my_scripts().get(chosen.script), chosen)


@blueprint.post("/console/rooms")
def open_from_form() -> ResponseReturnValue:
    filled_in = {name: value for name, value in request.form.items() if value}
    room = _open(parse(RoomChoices, filled_in, from_form=True))
    return redirect(url_for(".page", room_id=room.plan.id))


@blueprint.get("/console/rooms/<room_id>")
@open_to_remotes
def page(room_id: str) -> ResponseReturnValue:
    room = desk.room(room_id)
    plan = room.plan
    afterward = url_for("facilitator.review.page", room_id=room_id)
    if plan.rehearsal:
        afterward = url_for("facilitator.library.preview", script_id=plan.script_id)
    if room.progress.state == "ended":
        return redirect(afterward)
    return render_template(
        "facilitator/console.html",
        plan=plan,
        afterward=afterward,
        is_remote=current_access().is_remote,
        grounding=[step.as_json() for step in GROUNDING],
        ways_in=ways_in(desk.settings, f"/r/{plan.code}"),
        steps=[{**step.as_json(), "planned": plan.pace.planned(step)} for step in plan.steps],
    )


@blueprint.post("/api/rooms")
def open_room() -> ResponseReturnValue:
    plan = _open(body(RoomChoices)).plan
    return {"id": plan.id, "code": plan.code}, 201


@blueprint.get("/api/rooms/<room_id>")
@open_to_remotes
def snapshot(room_id: str) -> ResponseReturnValue:
    return desk.room(room_id).snapshot(desk.clock())


@blueprint.post("/api/rooms/<room_id>/commands")
@open_to_remotes
def command(room_id: str) -> ResponseReturnValue:
    return desk.lead(room_id, body(Command))


@blueprint.delete("/api/rooms/<room_id>/check-ins/<check_in_id>")
@open_to_remotes
def acknowledge(room_id: str, check_in_id: str) -> ResponseReturnValue:
    desk.check_ins.acknowledge(room_id, check_in_id)
    return {}
