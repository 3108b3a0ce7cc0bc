"""What can be asked of the built-in voice before a recording is made: whether it can read a script, and one step."""

from functools import partial

from stillroom.course.take_home import VoicePace
from stillroom.jobs.background import BackgroundJob
from stillroom.jobs.kinds import DOWNLOAD_JOB, RECORDING_JOB, SOUND_JOB
from stillroom.jobs.pretrained import VOICE
from stillroom.jobs.turns import OneAtATime
from stillroom.jobs.worker import in_worker
from stillroom.language.translatable import _
from stillroom.media.sound import jobs
from stillroom.media.sound.outline import outline_to_record
from stillroom.media.sound.voice_language import require_english
from stillroom.refusal import Refusal
from stillroom.script.script import Script

_SAMPLING = OneAtATime()  # Each takes a worker, and several hundred megabytes.


def why_it_cannot_read(script: Script) -> Refusal | None:
    try:
        require_english(outline_to_record(script))
    except Refusal as refusal:
        return refusal
    return None


def is_downloaded() -> bool:
    return VOICE.has_libraries and in_worker(SOUND_JOB, VOICE.is_downloaded)


def download(job: BackgroundJob) -> None:
    job.progress("downloading", 0)
    in_worker(DOWNLOAD_JOB, VOICE.download, on_progress=partial(job.progress, "downloading"))


def sample(script: Script, key: str, pace: VoicePace) -> bytes:
    """Return an MP3 of the step whose words have this `take_key`."""
    outline = outline_to_record(script)
    if key not in outline.words:
        raise words_have_gone()
    require_english(outline)
    VOICE.require_libraries()
    with _SAMPLING:
        return in_worker(RECORDING_JOB, jobs.speak_sample, outline.words[key], pace)


def words_have_gone() -> Refusal:
    return Refusal("stale", _("Those words are no longer in the script. Reload this page."))
