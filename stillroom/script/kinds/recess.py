"""A break, which the bell ends. Its cue is `recess`, because `[break 3s]` means a silence."""

from dataclasses import dataclass
from typing import Literal, Self, final

from stillroom.language.translatable import Translatable, _, pgettext
from stillroom.script.kinds.base import LENGTH_AND_COUNT, BaseStep, Written, joined
from stillroom.script.pace import Length, Pace, Part
from stillroom.wording import duration

_USUAL = Length(900)
_STRIKES = 3  # One would be lost in the talk over tea.


@final
@dataclass(frozen=True, kw_only=True)
class Recess(BaseStep):
    kind: Literal["recess"] = "recess"
    seconds: float

    button = pgettext("kind of step", "break")
    button_in_full = _("Add break")
    details = LENGTH_AND_COUNT
    is_time_box = True
    keeps_to_the_clock = True
    ends_dimming = True

    @classmethod
    def from_own_form(cls, written: Written) -> tuple[Self, Translatable | None]:
        meanwhile = _("For now it lasts %(length)s.", length=duration(_USUAL.seconds))
        return cls.from_editor(written.words, written.length), written.length_remark("[recess 15 min]", meanwhile)

    @classmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        return cls(words, seconds=(length or _USUAL).midpoint)

    def own_form(self) -> str:
        return f"[recess {Length(self.seconds).own_form}] {self.text}".rstrip()

    def planned(self, pace: Pace) -> int:
        return round(self.seconds * 1000)

    def parts(self, pace: Pace) -> tuple[Part, ...]:
        length = self.planned(pace)
        return (Part(length, waits=True, strikes=_STRIKES, rings_after=True, phase="break", stretches=True),)

    @property
    def name(self) -> Translatable:
        return pgettext("kind of step", "Break")

    @property
    def label(self) -> Translatable:
        return joined(" · ", self.name, duration(self.seconds))

    def at_home(self) -> None:
        return None
