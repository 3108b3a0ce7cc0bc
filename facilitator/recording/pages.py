"""A script's recording page, and the studio where the teacher reads it aloud."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from facilitator.access import my_recordings, my_scripts
from facilitator.recording import built_in_voice, making
from facilitator.recording.making import job_key
from facilitator.recording.studio import lines_to_read, studio_state
from stillroom.jobs.background import BackgroundJobs
from stillroom.jobs.pretrained import VOICE
from stillroom.media.sound.outline import SAMPLES_A_SECOND, Outline, outline_to_record
from stillroom.server.web.following import follows
from stillroom.server.web.services import use
from stillroom.store.teacher.scripts import Listing
from stillroom.wording import shortened

blueprint = Blueprint("recording", __name__, url_prefix="/console/scripts/<script_id>")

_STEP_CHARACTERS = 60


@blueprint.get("/recording")
def page(script_id: str) -> ResponseReturnValue:
    job, recordings = job_key(script_id), my_recordings(script_id)
    recording, takes, stands = recordings.get(), recordings.takes(), use(BackgroundJobs).status(job)
    is_downloaded = built_in_voice.is_downloaded()
    follows(my_scripts().versions(), recording, takes, stands["state"], stands.get("cause"), is_downloaded)
    entry = my_scripts().get(script_id)
    outline = Outline.of(entry.script)
    return render_template(
        "facilitator/recording/recording.html",
        entry=entry,
        for_class=_class_that_led_here(),
        recording=recording,
        is_stale=recording and outline.has_changed_since(recording, takes),
        to_read=len(outline.words),
        read=len(outline.words.keys() & takes.keys()),
        has_voice=VOICE.has_libraries,
        is_downloaded=is_downloaded,
        obstacle=built_in_voice.why_it_cannot_read(entry.script),
        steps={key: shortened(" ".join(words.split()), _STEP_CHARACTERS) for key, words in outline.words.items()},
        pace=making.pace_asked_for(job) or (recording.pace if recording else "usual"),
        making=making.status(job),
    )


@blueprint.get("/studio")
def studio(script_id: str) -> ResponseReturnValue:
    entry, recording = my_scripts().get(script_id), my_recordings(script_id).get()
    lines, replaces = lines_to_read(outline_to_record(entry.script)), bool(recording and recording.voice != "own")
    drawn = render_template(
        "facilitator/recording/studio.html",
        entry=entry,
        for_class=_class_that_led_here(),
        studio={"lines": lines, "replaces": replaces, "rate": SAMPLES_A_SECOND, **studio_state(script_id)},
    )
    return drawn, {"Permissions-Policy": "microphone=(self)"}


def _class_that_led_here() -> Listing | None:
    """A teacher who came from a class's home practice goes back there, since a class sends its own homework."""
    return (
        next((one for one in my_scripts().search() if one.id == request.args["for"]), None)
        if "for" in request.args
        else None
    )
