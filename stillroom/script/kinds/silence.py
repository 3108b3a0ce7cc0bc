"""A silence: timed, within a range, or for as long as the facilitator likes."""

from dataclasses import dataclass
from typing import Literal, Self, final

from stillroom.language.translatable import Translatable, _, pgettext
from stillroom.script.kinds.base import BaseStep, StepJson, joined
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

    button = pgettext("kind of step", "silence")
    button_in_full = _("Add silence")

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
    def name(self) -> Translatable:
        return _("Silence")

    @property
    def label(self) -> Translatable:
        if not self.seconds:
            return self.name
        length = duration(self.seconds)
        if self.max_seconds:
            length = _("%(shortest)s to %(longest)s", shortest=length, longest=duration(self.max_seconds))
        return joined(" · ", self.name, length)

    def as_json(self) -> StepJson:
        return {**super().as_json(), "seconds": self.seconds}
