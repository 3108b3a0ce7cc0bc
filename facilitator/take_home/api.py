"""Choosing what a script sends home, and fetching the same files that a room's phones get."""

import re

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from facilitator.access import my_attachments, my_pictures, my_recordings, my_rooms, my_scripts, my_take_home
from stillroom import bounds
from stillroom.importing import attachments
from stillroom.jobs.kinds import PICTURES_JOB
from stillroom.jobs.worker import in_worker
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.script.pace import Pace
from stillroom.server.web.downloads import send_attachment, send_recording
from stillroom.server.web.handout import Handout, Handouts
from stillroom.server.web.plumbing import body, body_in_chunks
from stillroom.server.web.services import use
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.public.lookup import Lookup
from stillroom.store.teacher.rooms import Rooms
from stillroom.validation import Message, Text, Title, parse

blueprint = Blueprint("take_home_api", __name__, url_prefix="/api")

_FILE_ENDING = re.compile(r"\.[A-Za-z]{3,4}$")


class _Chosen(Message):
    practices: list[Text] = Field(max_length=bounds.PRACTICES_SENT_HOME)


class _Homework(Message):
    notes: Text = Field(max_length=bounds.HOMEWORK_CHARACTERS)
    version: Text


class _Prompts(Message):
    notes: Text = Field(max_length=bounds.PROMPTS_CHARACTERS)
    version: Text


class _Attaching(Message):
    name: Title


@blueprint.put("/scripts/<script_id>/home")
def choose(script_id: str) -> ResponseReturnValue:
    my_take_home().choose(my_scripts().get(script_id), body(_Chosen).practices)
    use(MediaFiles).sweep()
    return {}


@blueprint.put("/scripts/<script_id>/home/notes")
def save_homework(script_id: str) -> ResponseReturnValue:
    my_recordings(script_id).require_script()
    sent = body(_Homework)
    return {"version": my_take_home().write(script_id, "homework", sent.notes, sent.version)["version"]}


@blueprint.put("/scripts/<script_id>/prompts/notes")
def save_prompts(script_id: str) -> ResponseReturnValue:
    my_recordings(script_id).require_script()
    sent = body(_Prompts)
    return {"version": my_take_home().write(script_id, "prompts", sent.notes, sent.version)["version"]}


@blueprint.post("/scripts/<script_id>/attachments")
def attach(script_id: str) -> ResponseReturnValue:
    my_recordings(script_id).require_script()
    name = parse(_Attaching, request.args.to_dict()).name
    sent = b"".join(body_in_chunks(bounds.ATTACHMENT_BYTES, attachments.TOO_LARGE))
    extension, content = in_worker(PICTURES_JOB, attachments.as_attached, sent)
    return {"id": my_attachments(script_id).add(_FILE_ENDING.sub("", name) or name, extension, content)}, 201


@blueprint.get("/scripts/<script_id>/attachments/<file>")
def attachment(script_id: str, file: str) -> ResponseReturnValue:
    for attached in my_attachments(script_id).all():
        if attached.file == file:
            return send_attachment(use(MediaFiles).path(file), attached)
    raise Refusal("not_found", _("There is no such attachment."))


@blueprint.delete("/scripts/<script_id>/attachments/<file>")
def detach(script_id: str, file: str) -> ResponseReturnValue:
    my_attachments(script_id).remove(file)
    return {}


@blueprint.get("/scripts/<script_id>/handout")
def script_handout(script_id: str) -> ResponseReturnValue:
    entry = my_scripts().get(script_id)
    take_home, help_contact = my_take_home().of(entry), my_rooms().last_help_contact()
    return use(Handouts).download(Handout(entry.script.title, take_home, help_contact, Pace(), my_pictures().path))


@blueprint.post("/rooms/<room_id>/home")
def bring_up_to_date(room_id: str) -> ResponseReturnValue:
    my_take_home().bring_up_to_date(use(Rooms).get(room_id).setup)
    use(MediaFiles).sweep()
    return {}


@blueprint.get("/rooms/<room_id>/handout")
def room_handout(room_id: str) -> ResponseReturnValue:
    return use(Handouts).download(Handout.of(use(Rooms).get(room_id), use(Lookup)))


@blueprint.get("/rooms/<room_id>/recordings/<file>")
def room_recording(room_id: str, file: str) -> ResponseReturnValue:
    practice = use(Lookup).take_home_of(use(Rooms).get(room_id).setup, all_recordings=True).with_file(file)
    return send_recording(use(MediaFiles).path(file), practice)
