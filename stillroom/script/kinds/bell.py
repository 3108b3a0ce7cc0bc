"""The bell, struck once or several times."""

from dataclasses import dataclass
from typing import Literal, Self, final

from stillroom.language.translatable import Translatable, _, pgettext
from stillroom.script.kinds.base import BaseStep
from stillroom.script.pace import STRIKE_MS, Length, Pace, Part


@final
@dataclass(frozen=True, kw_only=True)
class Bell(BaseStep):
    kind: Literal["bell"] = "bell"
    strikes: int = 1

    button = pgettext("kind of step", "bell")
    button_in_full = _("Add bell")
    skipped_going_back = True  # It would ring again, and then carry the room forward.

    @classmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        return cls()

    def own_form(self) -> str:
        return f"[bell x{self.strikes}]" if self.strikes > 1 else "[bell]"

    def planned(self, pace: Pace) -> int:
        return self.strikes * STRIKE_MS

    def parts(self, pace: Pace) -> tuple[Part, ...]:
        return (Part(self.planned(pace), waits=False, strikes=self.strikes),)

    @property
    def name(self) -> Translatable:
        return _("Bell × %(strikes)s", strikes=self.strikes) if self.strikes > 1 else _("Bell")
