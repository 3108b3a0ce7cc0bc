"""Each kind of work that the worker does: how long it may take, and what the user is told if it fails."""

from dataclasses import dataclass

from stillroom import bounds
from stillroom.language.translatable import Translatable, _

Cause = tuple[str, Translatable]  # A Refusal's error word and message.


@dataclass(frozen=True, kw_only=True)
class JobKind:
    seconds: float
    disposable: bool = False  # The job gets a process to itself, which then ends and frees its memory.
    gives_way: bool = False  # That process runs at a low priority, so that a live room comes first.
    most_bytes: int = 0  # A cap on that process's memory, where the system has one.
    fewest_characters: int = 0  # A job with less text runs in the server, since sending it would take longer.
    if_failed: Cause | None = None  # If None, a failure is a bug, and is logged as one.
    if_too_slow: Cause | None = None  # If None, running out of time counts as failing.


SCRIPT_JOB = JobKind(
    seconds=120, if_too_slow=("too_large", _("This script takes too long to read. Split it into parts."))
)
DOCUMENT_JOB = JobKind(
    seconds=20,
    disposable=True,
    if_too_slow=("too_large", _("This file takes too long to read. Open it, copy its words and paste them in.")),
)
PICTURES_JOB = JobKind(
    seconds=300,
    disposable=True,
    gives_way=True,
    most_bytes=1_500 * bounds.MEGABYTE,
    if_failed=("bad_picture", _("A picture is damaged, or needs too much memory. Save it again, smaller.")),
    if_too_slow=("too_large", _("These pictures take too long to convert. Bring fewer at a time.")),
)
CARDS_JOB = JobKind(seconds=300, fewest_characters=10_000)
THEMES_JOB = JobKind(
    seconds=300,
    disposable=True,
    if_failed=("no_model", _("The model that makes suggestions could not be run on this computer.")),
)
DOWNLOAD_JOB = JobKind(
    seconds=4 * 3600,
    disposable=True,
    if_failed=("no_model", _("The download did not finish. Check the internet connection, and try again.")),
)
SOUND_JOB = JobKind(
    seconds=120, if_failed=("server_error", _("Stillroom could not work on this sound. Please try again."))
)
UPLOAD_JOB = JobKind(
    seconds=1800,
    disposable=True,
    gives_way=True,
    if_failed=("bad_audio", _("That file could not be read, and may be damaged. Export it again as an MP3 or M4A.")),
    if_too_slow=("too_large", _("That file takes too long to convert. Export it as an MP3 or M4A.")),
)
RECORDING_JOB = JobKind(
    seconds=bounds.RECORDING_HOURS * 3600,
    disposable=True,
    gives_way=True,
    if_failed=("server_error", _("The recording could not be made on this computer. Please try again.")),
)
NETWORK_JOB = JobKind(seconds=45, if_failed=("server_error", _("Checking it takes too long.")))
BACKUP_JOB = JobKind(
    seconds=3 * 3600,
    disposable=True,
    if_failed=("server_error", _("Stillroom could not finish with this backup. Nothing that was here has changed.")),
)
