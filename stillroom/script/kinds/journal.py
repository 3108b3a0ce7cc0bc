"""A prompt whose answer never leaves the phone."""

from dataclasses import dataclass
from typing import Literal, Self, final

from stillroom.language.translatable import Translatable, _, pgettext
from stillroom.script.kinds.base import BaseStep
from stillroom.script.pace import Length, Pace


@final
@dataclass(frozen=True, kw_only=True)
class Journal(BaseStep):
    kind: Literal["journal"] = "journal"

    button = pgettext("kind of step", "journal")
    button_in_full = _("Add journal")
    ends_dimming = True

    @classmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        return cls(words)

    def planned(self, pace: Pace) -> int:
        return 30_000

    @property
    def name(self) -> Translatable:
        return pgettext("kind of step", "Journal")
