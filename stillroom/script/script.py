"""A script as Stillroom understands it."""

from dataclasses import dataclass
from typing import Any

from stillroom.script.kinds import Step


@dataclass(frozen=True)
class ScriptWarning:
    line: int
    message: str


@dataclass(frozen=True)
class Script:
    title: str
    steps: tuple[Step, ...]
    credit: str = ""
    warnings: tuple[ScriptWarning, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "steps": [step.as_json() for step in self.steps],
            "warnings": [{"line": warning.line, "message": warning.message} for warning in self.warnings],
        }
