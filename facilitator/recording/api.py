"""Calls that make, upload, play and remove a script's recording and its takes."""

from dataclasses import replace
from typing import Literal

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from facilitator.access import my_recordings, my_scripts
from facilitator.recording import built_in_voice, making
from facilitator.recording.making import job_key
from facilitator.recording.recorder import my_recorder
from facilitator.recording.studio import live_room, studio_state
from stillroom import bounds
from stillroom.course.take_home import VoicePace, no_recording
from stillroom.jobs.background import BackgroundJobs
from stillroom.language.translatable import _, pgettext
from stillroom.media.sound.outline import SAMPLES_A_SECOND, Outline
from stillroom.refusal import Refusal
from stillroom.server.web.downloads import download, send_recording, send_stored
from stillroom.server.web.plumbing import body, body_in_chunks
from stillroom.server.web.services import use
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.teacher.take_home import as_practice
from stillroom.validation import Message, parse
from stillroom.wording import megabytes

blueprint = Blueprint("recording_api", __name__, url_prefix="/api/scripts/<script_id>")


_TAKE_BYTES = 2 * SAMPLES_A_SECOND * 60 * bounds.TAKE_MINUTES


class _Make(Message):
    voice: Literal["own", "built_in"]
    download: bool = False
    pace: VoicePace = "usual"


class _Sample(Message):
    pace: VoicePace = "usual"


@blueprint.get("/recording")
def play(script_id: str) -> ResponseReturnValue:
    practice = as_practice(my_scripts().get(script_id))
    if not (recording := my_recordings(script_id).get()):
        raise no_recording()
    return send_recording(use(MediaFiles).path(recording.file), replace(practice, recording=recording))


@blueprint.put("/recording")
def upload(script_id: str) -> ResponseReturnValue:
    job = job_key(script_id)
    too_large = _(
        "That file is too large. A recording can have up to %(size)s.", size=megabytes(bounds.RECORDING_BYTES)
    )
    my_recorder(my_scripts().get(script_id)).keep_upload(body_in_chunks(bounds.RECORDING_BYTES, too_large))
    making.cancel(job)
    return {}


@blueprint.post("/recording/words")
def pair_with_todays_words(script_id: str) -> ResponseReturnValue:
    my_recordings(script_id).pair_with(as_practice(my_scripts().get(script_id)))
    return {}


@blueprint.delete("/recording")
def remove(script_id: str) -> ResponseReturnValue:
    my_recordings(script_id).remove()
    return {}


@blueprint.post("/making")
def make(script_id: str) -> ResponseReturnValue:
    job, wanted = job_key(script_id), body(_Make)
    making.start(job, wanted.voice, wanted.pace, download=wanted.download)
    return use(BackgroundJobs).status(job), 202


@blueprint.get("/making")
def status(script_id: str) -> ResponseReturnValue:
    return making.status(job_key(script_id))


@blueprint.delete("/making")
def cancel(script_id: str) -> ResponseReturnValue:
    making.cancel(job_key(script_id))
    return use(BackgroundJobs).status(job_key(script_id))


@blueprint.post("/voice")
def download_voice(script_id: str) -> ResponseReturnValue:
    making.download_voice(job := job_key(script_id))
    return use(BackgroundJobs).status(job), 202


@blueprint.get("/voice/<key>")
def sample(script_id: str, key: str) -> ResponseReturnValue:
    script, wanted = my_scripts().get(script_id).script, parse(_Sample, request.args.to_dict())
    return download(built_in_voice.sample(script, key, wanted.pace), script.title, "mp3", "audio/mpeg")


@blueprint.get("/takes")
def takes(script_id: str) -> ResponseReturnValue:
    """Return the takes and any live room. The page polls this, to release the microphone when a room goes live."""
    return studio_state(script_id)


@blueprint.put("/takes/<key>")
def keep_take(script_id: str, key: str) -> ResponseReturnValue:
    entry = my_scripts().get(script_id)
    if key not in Outline.of(entry.script).words:
        raise built_in_voice.words_have_gone()
    if live_room():
        raise Refusal("not_now", _("Stillroom never records while one of your rooms is live."))
    too_large = _(
        "One step can take up to %(minutes)s minutes to read. Split it in the editor.", minutes=bounds.TAKE_MINUTES
    )
    return {"file": my_recorder(entry).keep_take(key, body_in_chunks(_TAKE_BYTES, too_large))}


@blueprint.get("/takes/<key>")
def play_take(script_id: str, key: str) -> ResponseReturnValue:
    if not (file := my_recordings(script_id).takes().get(key)):
        raise no_recording()
    return send_stored(use(MediaFiles).path(file), str(pgettext("one step, read aloud", "Take")))


@blueprint.delete("/takes")
def remove_takes(script_id: str) -> ResponseReturnValue:
    my_recordings(script_id).remove_takes()
    return {}
