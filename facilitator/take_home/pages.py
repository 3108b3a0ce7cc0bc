"""The pages that show what a script, or a room, sends home."""

from dataclasses import replace

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from facilitator.access import my_attachments, my_recordings, my_scripts, my_take_home
from stillroom.course.take_home import Practice, TakeHome
from stillroom.media.sound.outline import Outline
from stillroom.refusal import Refusal
from stillroom.room.setup import RoomSetup
from stillroom.server.web.services import use
from stillroom.store.public.lookup import Lookup
from stillroom.store.teacher.rooms import Rooms

blueprint = Blueprint("take_home", __name__)


@blueprint.get("/console/scripts/<script_id>/home")
def script_page(script_id: str) -> ResponseReturnValue:
    entry = my_scripts().get(script_id)
    practices = my_take_home().practices_of(entry)
    going = {practice.script_id: my_recordings(practice.script_id).get() for practice in practices}
    return render_template(
        "facilitator/take_home/script.html",
        entry=entry,
        going=going,
        classes=my_scripts().classes_including(script_id),
        offered=list(dict.fromkeys([*my_take_home().included_in(entry), *going, entry.id])),
        stale=[practice.script_id for practice in practices if _is_stale(practice)],
        scripts={listing.id: listing for listing in my_scripts().in_her_language_first()},
        homework=my_take_home().written(script_id, "homework"),
        prompts=my_take_home().written(script_id, "prompts"),
        attachments=my_attachments(script_id).all(),
    )


@blueprint.get("/console/rooms/<room_id>/home")
def room_page(room_id: str) -> ResponseReturnValue:
    room = use(Rooms).get(room_id)
    take_home, now = use(Lookup).take_home_of(room.setup, all_recordings=True), _from_its_script_now(room.setup)
    return render_template(
        "facilitator/take_home/room.html",
        room=room,
        take_home=take_home,
        has_script=now is not None,
        is_behind=now and _differ(take_home, now),
    )


def _from_its_script_now(setup: RoomSetup) -> TakeHome | None:
    """Return what a new room of the same script would send home, or None if the script has been deleted."""
    try:
        return my_take_home().of(my_scripts().get(setup.script_id))
    except Refusal as refusal:
        if refusal.error != "not_found":
            raise
        return None


def _differ(one: TakeHome, other: TakeHome) -> bool:
    in_brief = [
        (
            replace(take_home, practices=()),
            [(each.script_id, each.recording and (each.recording.file, each.title)) for each in take_home.practices],
        )
        for take_home in (one, other)
    ]
    return in_brief[0] != in_brief[1]


def _is_stale(practice: Practice) -> bool:
    recordings = my_recordings(practice.script_id)
    recording = recordings.get()
    return bool(recording and Outline.of(practice).has_changed_since(recording, recordings.takes()))
