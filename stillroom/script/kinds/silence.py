"""A silence: timed, within a range, or for as long as the facilitator likes."""

from dataclasses import dataclass
from typing import Literal, Self, final

from stillroom.script.kinds.base import BaseStep, StepJson
from stillroom.script.pace import UNTIL_NEXT, Length, Pace, Part
from stillroom.wording import duration

SUGGESTED_SECONDS = 30
_UNTIMED_MS = 20_000


@final
@dataclass(frozen=True, kw_only=True)
class Silence(BaseStep):
    kind: Literal["silence"] = "silence"
    seconds: float | None = None
    max_seconds: float | None = None
    locked: bool = False  # "Fit to N minutes" leaves it alone.

    button = "silence"

    @classmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        return cls(seconds=length.seconds if length else SUGGESTED_SECONDS)

    @property
    def length(self) -> Length | None:
        return Length(self.seconds, self.max_seconds) if self.seconds else None

    def own_form(self) -> str:
        return f"[silence{f' {self.length.own_form}' if self.length else ''}{' locked' * self.locked}]"

    def planned(self, pace: Pace) -> int:
        return self.length.midpoint_ms if self.length else _UNTIMED_MS

    def parts(self, pace: Pace) -> tuple[Part, ...]:
        if pace.is_led and not self.length:
            return UNTIL_NEXT
        return (Part(self.planned(pace), waits=pace.is_led, stretches=True),)

    @property
    def label(self) -> str:
        ends = " to ".join(str(duration(seconds)) for seconds in (self.seconds, self.max_seconds) if seconds)
        return f"{self.name} · {ends}" if ends else self.name

    def as_json(self) -> StepJson:
        return {**super().as_json(), "seconds": self.seconds}
