"""Making or uploading one script's recording. All work on the sound itself is done in the worker."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from facilitator.access import my_recordings
from facilitator.recording import built_in_voice
from stillroom.course.take_home import Practice, Voice, VoicePace
from stillroom.jobs.background import BackgroundJob, Work
from stillroom.jobs.kinds import RECORDING_JOB, SOUND_JOB, UPLOAD_JOB
from stillroom.jobs.pretrained import VOICE
from stillroom.jobs.worker import in_worker
from stillroom.language.translatable import ngettext
from stillroom.media.sound import jobs
from stillroom.media.sound.outline import Outline
from stillroom.media.sound.voice_language import require_english
from stillroom.refusal import Refusal
from stillroom.script.built_in import LibraryScript
from stillroom.server.web.services import use
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.teacher.recordings import Recordings
from stillroom.store.teacher.take_home import as_practice


class Recorder:
    def __init__(
        self, recordings: Recordings, files: MediaFiles, practice: Practice, is_wanted: Callable[[], bool]
    ) -> None:
        self._recordings, self._files, self._practice = recordings, files, practice
        self._is_wanted = is_wanted

    def keep_upload(self, chunks: Iterable[bytes]) -> None:
        with self._files.unfinished() as sent, self._files.unfinished() as path:
            _write(sent, chunks)
            extension, length = in_worker(UPLOAD_JOB, jobs.clean_upload, sent, path)
            made_from = Outline.of(self._practice).fingerprint()
            self._recordings.keep(path, extension, self._practice, "uploaded", length, made_from)

    def keep_take(self, key: str, chunks: Iterable[bytes]) -> str:
        with self._files.unfinished() as heard, self._files.unfinished() as tidied:
            _write(heard, chunks)
            in_worker(SOUND_JOB, jobs.tidy_take, heard, tidied)
            return self._recordings.keep_take(key, tidied, Outline.of(self._practice).words)

    def in_built_in_voice(self, outline: Outline, pace: VoicePace, *, may_download: bool) -> Work:
        def work(job: BackgroundJob) -> None:
            require_english(outline)
            if may_download:
                built_in_voice.download(job)
            speak = partial(jobs.speak, outline, pace, self._recordings.speech_folder())
            self._make(job, speak, "built_in", outline.fingerprint(), pace)

        VOICE.require_libraries()
        return work

    def in_own_voice(self, outline: Outline) -> Work:
        def work(job: BackgroundJob) -> None:
            paths = {key: self._files.path(takes[key]) for key in outline.words}
            self._make(job, partial(jobs.join_takes, outline, paths), "own", outline.fingerprint(takes))

        takes = self._recordings.takes()
        if missing := outline.words.keys() - takes.keys():
            raise Refusal(
                "not_now",
                ngettext(
                    "This script has %(num)s step still to be read.",
                    "This script has %(num)s steps still to be read.",
                    len(missing),
                ),
            )
        return work

    def _make(
        self, job: BackgroundJob, write: Callable[[Path], int], voice: Voice, made_from: str, pace: VoicePace = "usual"
    ) -> None:
        with self._files.unfinished() as path:
            job.progress("making", 0)
            length = in_worker(RECORDING_JOB, write, path, on_progress=partial(job.progress, "making"))
            job.progress("making", 1)
            if self._is_wanted():
                self._recordings.keep(path, "mp3", self._practice, voice, length, made_from, pace)


def my_recorder(entry: LibraryScript, is_wanted: Callable[[], bool] = lambda: True) -> Recorder:
    return Recorder(my_recordings(entry.id), use(MediaFiles), as_practice(entry), is_wanted)


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(chunks)
