"""A script as Stillroom understands it."""

from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["say", "silence", "bell", "reflect", "poll", "journal", "pairs"]


@dataclass(frozen=True)
class Step:
    kind: Kind
    text: str = ""
    note: str = ""
    section: str = ""
    seconds: float | None = None
    max_seconds: float | None = None
    strikes: int = 0
    speakers: int = 0
    options: tuple[str, ...] = ()

    @property
    def is_question(self) -> bool:
        return self.kind in ("reflect", "poll")

    @property
    def asks(self) -> bool:
        """Whether people write or choose here, and so need as long as they need."""
        return self.is_question or self.kind == "journal"

    def as_json(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if value}
        if self.options:
            fields["options"] = list(self.options)
        if self.kind == "silence":
            fields["seconds"] = self.seconds
        return fields

    def as_public_json(self) -> dict[str, Any]:
        """The step as anyone but a facilitator may see it."""
        return {name: value for name, value in self.as_json().items() if name != "note"}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Step":
        return cls(**{**fields, "options": tuple(fields.get("options", ()))})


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
