"""The parts of a script that go into a recording: its speech, silences and bells."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from stillroom import bounds
from stillroom.codes import digest
from stillroom.course.take_home import Practice, Recording
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.script.kinds import Bell, Picture, Say, Silence, Step
from stillroom.script.pace import Pace
from stillroom.script.script import Script

SAMPLES_A_SECOND = 22_050
Heard = Say | Silence | Bell


def take_key(words: str) -> str:
    """Return the key of a take: a hash of its words, so that the take survives edits to other steps."""
    return digest(" ".join(words.split()))[:16]


@dataclass(frozen=True)
class Outline:
    title: str
    credit: str
    steps: tuple[Heard, ...]

    @classmethod
    def of(cls, script: Script | Practice) -> Self:
        return cls(script.title, script.credit, tuple(filter(None, map(_as_heard, script.steps))))

    @cached_property
    def words(self) -> dict[str, str]:
        """The text of each spoken step, by `take_key`. A repeated step appears once."""
        spoken = (step.text for step in self.steps if isinstance(step, Say))
        return {take_key(text): text for text in spoken if any(map(str.isalnum, text))}

    def fingerprint(self, takes: Mapping[str, str] | None = None) -> str:
        """Return a hash that changes whenever the recording would sound different. `takes` are the teacher's files."""
        of_takes = digest(" ".join(takes.get(key, "") for key in self.words))[:16] if takes else ""
        return digest("\n".join(step.own_form() for step in self.steps))[:16] + of_takes

    def has_changed_since(self, recording: Recording, takes: Mapping[str, str]) -> bool:
        """Return whether the recording is known to be out of date. Deleting the takes changes nothing."""
        now = self.fingerprint(takes if recording.voice == "own" else None)
        return bool(recording.made_from) and not recording.made_from.startswith(now)

    def require_recordable(self) -> None:
        if not self.words and not any(isinstance(step, Bell) for step in self.steps):
            raise Refusal(
                "bad_script", _("This script has no speech or bell to record. Questions and activities are left out.")
            )
        if Pace().total(self.steps) > bounds.RECORDING_HOURS * 3_600_000:
            raise Refusal(
                "too_large",
                _("A recording can last up to %(hours)s hours. Split this script.", hours=bounds.RECORDING_HOURS),
            )


def _as_heard(step: Step) -> Heard | None:
    """A picture's caption is spoken. A silence sounds the same, locked or not."""
    if isinstance(step, Picture):
        return Say(step.text, note=step.note) if step.text else None
    if isinstance(step, Silence):
        return replace(step, locked=False)
    return step if isinstance(step, Heard) else None


def outline_to_record(script: Script) -> Outline:
    if script.faults:
        fault = script.faults[0]
        raise Refusal(
            "bad_script",
            _(
                "This script cannot be recorded yet. Line %(line)s: %(fault)s",
                line=str(fault.line),
                fault=fault.message,
            ),
        )
    outline = Outline.of(script)
    outline.require_recordable()
    return outline
