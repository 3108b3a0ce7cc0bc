"""Something that the room does together, such as a talk, inquiry or yoga. When its time is up, it waits."""

from dataclasses import dataclass
from typing import Literal, Self, final

from stillroom.language.translatable import Translatable, _, pgettext
from stillroom.script.kinds.base import LENGTH_AND_COUNT, BaseStep, StepJson, Written, joined
from stillroom.script.pace import UNTIL_NEXT, Length, Pace, Part
from stillroom.wording import duration

_SUGGESTED_SECONDS = 600


@final
@dataclass(frozen=True, kw_only=True)
class Activity(BaseStep):
    kind: Literal["activity"] = "activity"
    seconds: float | None = None

    button = pgettext("kind of step", "activity")
    button_in_full = _("Add activity")
    details = LENGTH_AND_COUNT
    is_time_box = True
    ends_dimming = True

    @classmethod
    def from_own_form(cls, written: Written) -> tuple[Self, Translatable | None]:
        step = cls(written.words, seconds=written.length.midpoint if written.length else None)
        return step, written.length_remark("[activity 20 min]", _("For now it has no length."))

    @classmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        return cls(words, seconds=length.midpoint if length else _SUGGESTED_SECONDS)

    def own_form(self) -> str:
        length = f" {Length(self.seconds).own_form}" if self.seconds else ""
        return f"[activity{length}] {self.text}".rstrip()

    def planned(self, pace: Pace) -> int:
        return round((self.seconds or 0) * 1000)

    def parts(self, pace: Pace) -> tuple[Part, ...]:
        return (Part(self.planned(pace), waits=True, phase="activity", stretches=True),) if self.seconds else UNTIL_NEXT

    @property
    def name(self) -> Translatable:
        return pgettext("kind of step", "Activity")

    @property
    def label(self) -> Translatable:
        return joined(" · ", self.name, duration(self.seconds)) if self.seconds else self.name

    def as_json(self) -> StepJson:
        return {**super().as_json(), "seconds": self.seconds}
