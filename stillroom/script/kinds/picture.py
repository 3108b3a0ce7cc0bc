"""A picture on every screen. Its words are its caption, and its text for screen readers."""

from dataclasses import dataclass
from typing import Literal, Self, final

from stillroom.language.translatable import Translatable, _, pgettext
from stillroom.refusal import Refusal
from stillroom.script.kinds.base import BaseStep
from stillroom.script.pace import UNTIL_NEXT, Length, Pace, Part

PICTURE_ID = "[0-9a-f]{32}"
_SHORTEST_MS = 10_000  # Time to take it in, where nobody is pressing Next.
_HARMLESS = str.maketrans({"[": "(", "]": ")", "\\": None})


@final
@dataclass(frozen=True, kw_only=True)
class Picture(BaseStep):
    kind: Literal["picture"] = "picture"
    picture: str

    button = pgettext("kind of step", "picture")
    button_in_full = _("Add picture")
    ends_dimming = True

    @classmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        raise Refusal("bad_request", _("A picture needs a file. Drop one on the step."), field="kind")

    def own_form(self) -> str:
        return picture_mark(self.text, f"picture:{self.picture}")

    def planned(self, pace: Pace) -> int:
        return max(pace.speaking(self.text), 0 if pace.is_led else _SHORTEST_MS)

    def parts(self, pace: Pace) -> tuple[Part, ...]:
        return UNTIL_NEXT if pace.is_led else (Part(self.planned(pace), waits=False),)

    @property
    def name(self) -> Translatable:
        return pgettext("kind of step", "Picture")


def picture_mark(caption: str, source: str) -> str:
    return f"![{' '.join(caption.translate(_HARMLESS).split())}]({source})"
