"""The handouts, recordings and attachments that people take home."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from participant.admission import find_room, if_open_to
from stillroom.codes import tidy_code
from stillroom.course.take_home import TakeHome, no_recording
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.state import Room
from stillroom.server.web.course_page.weeks import Weeks
from stillroom.server.web.downloads import send_attachment, send_recording
from stillroom.server.web.handout import Handout, Handouts
from stillroom.server.web.services import use
from stillroom.store.public.lookup import Lookup

blueprint = Blueprint("between_classes", __name__, url_prefix="/r/<code>")


@blueprint.get("/take-home")
def handout(code: str) -> ResponseReturnValue:
    return use(Handouts).download(Handout.of(_admitted(code), use(Lookup)))


@blueprint.get("/take-home/offer")
def offer(code: str) -> ResponseReturnValue:
    """Return the HTML with which the phone's last screen offers recordings and homework."""
    room = _admitted(code)
    return {
        "html": render_template(
            "participant/between_classes/offer.html",
            code=room.setup.code,
            course=use(Lookup).course_of(room.setup.id),
            handout=Handout.of(room, use(Lookup)),
        )
    }


@blueprint.get("/take-home.mp3")
def first_recording(code: str) -> ResponseReturnValue:
    try:
        take_home = use(Lookup).take_home_of(_admitted(code).setup)
    except Refusal as refusal:
        raise no_recording() if refusal.error == "between_classes" else refusal from None
    for practice in take_home.practices:
        if practice.recording:
            return send_recording(use(Lookup).path_of(practice.recording.file), practice)
    raise no_recording()


@blueprint.get("/recordings/<file>")
def recording(code: str, file: str) -> ResponseReturnValue:
    """Send a recording. A link or player cannot send the room's pass, so the unguessable file name replaces it."""
    for practice in (each for take_home in _offered_under(code) for each in take_home.practices):
        if practice.recording and practice.recording.file == file:
            return send_recording(use(Lookup).path_of(file), practice)
    raise no_recording()


@blueprint.get("/attachments/<file>")
def attachment(code: str, file: str) -> ResponseReturnValue:
    for attached in (each for take_home in _offered_under(code) for each in take_home.attachments):
        if attached.file == file:
            return send_attachment(use(Lookup).path_of(file), attached)
    raise Refusal("not_found", _("There is no such attachment."))


def _offered_under(typed_code: str) -> list[TakeHome]:
    if course := use(Lookup).course_by_code(code := tidy_code(typed_code)):
        return [week.take_home for week in use(Weeks).shared(course)]
    room = use(Lookup).by_code(code)
    return [use(Lookup).take_home_of(room.setup)] if room else []


def _admitted(code: str) -> Room:
    """Return the room if the caller may take its files home. Once it has ended, its code is enough."""
    room_pass = request.headers.get("X-Room-Pass")
    room = find_room(code, room_pass)
    return room if room.progress.state == "ended" else if_open_to(room, room_pass)
