"""Words that the facilitator speaks."""

from dataclasses import dataclass
from typing import Literal, Self, final

from stillroom.language.translatable import pgettext
from stillroom.script.kinds.base import BaseStep
from stillroom.script.pace import UNTIL_NEXT, Length, Pace, Part

_SHORTEST_MS = 3_000  # Time to fade in and be read, where nobody is pressing Next.


@final
@dataclass(frozen=True, kw_only=True)
class Say(BaseStep):
    kind: Literal["say"] = "say"

    button = pgettext("kind of step", "speech")

    @classmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        return cls(words)

    def planned(self, pace: Pace) -> int:
        return max(pace.speaking(self.text), 0 if pace.is_led else _SHORTEST_MS)

    def parts(self, pace: Pace) -> tuple[Part, ...]:
        return UNTIL_NEXT if pace.is_led else (Part(self.planned(pace), waits=False),)

    @property
    def name(self) -> str:
        return ""
