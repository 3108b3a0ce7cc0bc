"""Starting and cancelling the job that makes a recording, and resuming it after a restart."""

from contextlib import suppress

from flask import g

from facilitator.access import Access, current_access, my_recordings, my_scripts
from facilitator.recording import built_in_voice
from facilitator.recording.recorder import my_recorder
from stillroom.codes import new_id
from stillroom.course.take_home import VoicePace
from stillroom.jobs.background import BackgroundJob, BackgroundJobs, JobStatusJson, failed
from stillroom.jobs.pretrained import VOICE
from stillroom.media.sound.outline import Outline, outline_to_record
from stillroom.refusal import Refusal
from stillroom.server.web.services import use
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.teacher.makings import Making, Makings

JobKey = tuple[str, str]  # A teacher and one of her scripts.


def job_key(script_id: str) -> JobKey:
    my_recordings(script_id).require_script()
    return current_access().owner, script_id


def start(key: JobKey, voice: str, pace: VoicePace, *, download: bool) -> None:
    _run(Making(*key, new_id(), voice, download, pace))


def download_voice(key: JobKey) -> None:
    """Download the voice and make nothing yet. It shows, and is cancelled, as the script's job."""
    VOICE.require_libraries()
    if not use(BackgroundJobs).is_running(key):
        use(BackgroundJobs).start(key, built_in_voice.download, queue="downloads")


def status(key: JobKey) -> JobStatusJson:
    """Return how the job stands. A refusal of the built-in voice is checked again, and goes when its cause has."""
    jobs = use(BackgroundJobs)
    found = jobs.status(key)
    if (cause := found.get("cause")) in ("no_voice", "no_model"):
        script = my_scripts().get(key[1]).script
        obstacle = built_in_voice.why_it_cannot_read(script)
        if cause == "no_voice" and obstacle and obstacle.error == cause:
            return failed(obstacle)  # The script may be in yet another language now.
        needs_voice = cause == "no_model" and not obstacle and bool(Outline.of(script).words)
        has_gone = not needs_voice or built_in_voice.is_downloaded()
        if has_gone and jobs.status(key) is found:  # Another job may have begun meanwhile.
            jobs.cancel(key)
    return jobs.status(key)


def pace_asked_for(key: JobKey) -> VoicePace | None:
    return next((making.pace for making in use(Makings).unfinished(owner=key[0], script_id=key[1])), None)


def cancel(key: JobKey) -> None:
    use(BackgroundJobs).cancel(key)
    use(Makings).forget(owner=key[0], script_id=key[1])
    use(MediaFiles).speech.sweep()


def resume_all() -> None:
    for making in use(Makings).unfinished():
        g.access = Access(making.owner)
        try:
            _run(making)
        except Refusal:  # Its script has changed since, and the recording's page shows what is still to do.
            with suppress(Refusal):
                use(Makings).forget(id=making.id)
        del g.access


def _run(making: Making) -> None:
    makings, files, entry = use(Makings), use(MediaFiles), my_scripts().get(making.script_id)
    # Another process may have resumed this job too, and finished it or had it cancelled.
    recorder = my_recorder(entry, is_wanted=lambda: bool(makings.unfinished(id=making.id)))
    outline = outline_to_record(entry.script)
    is_own = making.voice == "own"
    work = (
        recorder.in_own_voice(outline)
        if is_own
        else recorder.in_built_in_voice(outline, making.pace, may_download=making.download)
    )

    def work_and_forget(job: BackgroundJob) -> None:
        try:
            work(job)
        except Refusal as refusal:
            if refusal.error != "server_error":  # That is also how it looks when a shutdown stops the worker first.
                makings.forget(id=making.id)
            raise
        else:
            makings.forget(id=making.id)
        finally:
            with suppress(Refusal):
                files.speech.sweep()

    makings.note(making)
    use(BackgroundJobs).start((making.owner, making.script_id), work_and_forget, queue="recordings")
