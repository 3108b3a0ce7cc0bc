"""What people take home from a room: practices, their recordings, and homework."""

from dataclasses import dataclass
from typing import Literal

from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.script.kinds import Step

Voice = Literal["own", "built_in", "uploaded"]
VoicePace = Literal["usual", "slower", "slowest"]


@dataclass(frozen=True, kw_only=True)
class Recording:
    file: str  # An unguessable file name, which is also the download token.
    voice: Voice
    length: int  # In milliseconds.
    size: int
    made_from: str = ""  # See `Outline.fingerprint`. Empty for an upload whose words were not noted.
    is_stripped: bool = False  # False for an upload that is stored as it came.
    pace: VoicePace = "usual"  # Of the built-in voice.

    @property
    def may_have_tags(self) -> bool:
        """Tags can say where and when a voice memo was recorded."""
        return self.voice == "uploaded" and not self.is_stripped


@dataclass(frozen=True, kw_only=True)
class Practice:
    """A script that goes home, with its recording. Rooms store it as JSON, so a new field needs a default."""

    script_id: str
    title: str
    credit: str
    language: str
    steps: tuple[Step, ...]
    recording: Recording | None = None


@dataclass(frozen=True)
class Attachment:
    file: str  # An unguessable name, which ends in .pdf or .webp.
    name: str
    size: int

    @property
    def is_picture(self) -> bool:
        return self.file.endswith(".webp")


@dataclass(frozen=True)
class TakeHome:
    practices: tuple[Practice, ...]
    homework: str = ""  # In Markdown.
    prompts: str = ""  # For the diary, one to a line.
    attachments: tuple[Attachment, ...] = ()

    @property
    def each_prompt(self) -> list[str]:
        return list(
            dict.fromkeys(filter(None, (line.strip().removeprefix("- ") for line in self.prompts.splitlines())))
        )

    @property
    def recorded(self) -> list[tuple[str, Recording]]:
        """The title and recording of each practice that has a recording."""
        return [(practice.title, practice.recording) for practice in self.practices if practice.recording]

    @property
    def files(self) -> list[str]:
        return [*(recording.file for _, recording in self.recorded), *(one.file for one in self.attachments)]

    def with_file(self, file: str) -> Practice:
        for practice in self.practices:
            if practice.recording and practice.recording.file == file:
                return practice
        raise no_recording()


def no_recording() -> Refusal:
    return Refusal("not_found", _("There is no such recording."))
