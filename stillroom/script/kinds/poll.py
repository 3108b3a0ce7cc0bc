"""A question that people answer by choosing one option."""

from dataclasses import dataclass
from typing import Literal, Self, final

from stillroom.language.translatable import Translatable, _, pgettext
from stillroom.refusal import Refusal
from stillroom.script.kinds.base import BaseQuestion, Content, Written
from stillroom.script.kinds.reflect import Reflect
from stillroom.script.pace import Length, Pace

_NO_OPTIONS = _(
    "A poll needs two or more options, each on a line starting with “%(dash)s”. It is read as a reflection.", dash="- "
)


@final
@dataclass(frozen=True, kw_only=True)
class Poll(BaseQuestion):
    kind: Literal["poll"] = "poll"
    options: tuple[str, ...]

    button = pgettext("kind of step", "poll")
    button_in_full = _("Add poll")
    shortest_list = 2

    @classmethod
    def from_own_form(cls, written: Written) -> tuple[Self | Reflect, Translatable | None]:
        if not written.items:
            return Reflect(written.words), _NO_OPTIONS
        return cls(written.words, options=written.items), None

    @classmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        return cls(words, options=(str(_("One option")), str(pgettext("option in a poll", "Another"))))

    def own_form(self) -> str:
        return super().own_form() + "".join(f"\n- {option}" for option in self.options)

    def planned(self, pace: Pace) -> int:
        return 15_000

    @property
    def name(self) -> Translatable:
        return pgettext("kind of step", "Poll")

    @property
    def choices(self) -> tuple[str, ...]:
        return self.options

    def accept(self, sent: Content) -> Content:
        if sent.text is not None or sent.choice is None or sent.choice >= len(self.options):
            message = _("This poll takes a choice from 0 to %(last)s, and no text.", last=len(self.options) - 1)
            raise Refusal("bad_request", message, field="choice")
        return Content(choice=sent.choice)
