"""Starting and cancelling the job that makes a recording, and resuming it after a restart."""

from contextlib import suppress

from flask import g

from facilitator.access import Access, current_access, my_recordings, my_scripts
from facilitator.recording.recorder import my_recorder
from stillroom.codes import new_id
from stillroom.jobs.background import BackgroundJob, BackgroundJobs
from stillroom.media.sound.outline import outline_to_record
from stillroom.refusal import Refusal
from stillroom.server.web.services import use
from stillroom.store.teacher.makings import Making, Makings

JobKey = tuple[str, str]  # A teacher and one of her scripts.


def job_key(script_id: str) -> JobKey:
    my_recordings(script_id).require_script()
    return current_access().owner, script_id


def start(key: JobKey, voice: str, *, download: bool) -> None:
    _run(Making(*key, new_id(), voice, download))


def cancel(key: JobKey) -> None:
    use(BackgroundJobs).cancel(key)
    use(Makings).forget(owner=key[0], script_id=key[1])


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
    makings, entry = use(Makings), my_scripts().get(making.script_id)
    # Another process may have resumed this job too, and finished it or had it cancelled.
    recorder = my_recorder(entry, is_wanted=lambda: bool(makings.unfinished(id=making.id)))
    outline = outline_to_record(entry.script)
    is_own = making.voice == "own"
    work = (
        recorder.in_own_voice(outline) if is_own else recorder.in_built_in_voice(outline, may_download=making.download)
    )

    def work_and_forget(job: BackgroundJob) -> None:
        try:
            work(job)
        except Refusal as refusal:
            if refusal.error != "server_error":  # That is also how it looks when a shutdown stops the worker first.
                makings.forget(id=making.id)
            raise
        makings.forget(id=making.id)

    makings.note(making)
    use(BackgroundJobs).start((making.owner, making.script_id), work_and_forget, queue="recordings")
