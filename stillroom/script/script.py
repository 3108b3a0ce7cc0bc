"""A script as Stillroom understands it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypedDict

from stillroom.language.translatable import Translatable
from stillroom.script.kinds import Picture, Step


@dataclass(frozen=True)
class ScriptWarning:
    line: int
    message: Translatable


class AgendaPart(TypedDict):
    """A section in brief. `planned` is in milliseconds, and only what stands before any heading has no name."""

    name: str
    planned: int
    holds: str
    note: str


@dataclass(frozen=True)
class Script:
    title: str
    steps: tuple[Step, ...]
    credit: str = ""
    warnings: tuple[ScriptWarning, ...] = ()
    about: str = ""
    starts: str = ""  # The agenda's start, such as "18:30".
    faults: tuple[ScriptWarning, ...] = ()  # The warnings that keep a room from opening.
    agenda: tuple[AgendaPart, ...] = field(default=(), compare=False)
    is_class: bool = field(default=False, compare=False)
    practices: tuple[str, ...] = field(default=(), compare=False)  # The titles of those it includes that have speech.

    @property
    def has_speech(self) -> bool:
        return any(step.kind == "say" for step in self.steps)

    @property
    def pictures(self) -> set[str]:
        return pictures_in(self.steps)

    def as_json(self) -> dict[str, Any]:
        return {
            "title": self.title,
            **({"starts": self.starts} if self.starts else {}),
            "steps": [step.as_json() for step in self.steps],
            "warnings": [{"line": warning.line, "message": str(warning.message)} for warning in self.warnings],
        }


def pictures_in(steps: Iterable[Step]) -> set[str]:
    return {step.picture for step in steps if isinstance(step, Picture)}
