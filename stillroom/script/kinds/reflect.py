"""A question that people answer in their own words."""

from dataclasses import dataclass
from typing import Literal, Self, final

from stillroom.language.translatable import Translatable, _, pgettext
from stillroom.refusal import Refusal
from stillroom.script.kinds.base import BaseQuestion, Content
from stillroom.script.pace import Length, Pace


@final
@dataclass(frozen=True, kw_only=True)
class Reflect(BaseQuestion):
    kind: Literal["reflect"] = "reflect"

    button = pgettext("kind of step", "question")
    button_in_full = _("Add question")

    @classmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        return cls(words)

    def planned(self, pace: Pace) -> int:
        return 45_000

    @property
    def name(self) -> Translatable:
        return pgettext("kind of step", "Reflect")

    def accept(self, sent: Content) -> Content:
        if sent.choice is not None or not (sent.text or "").strip():
            raise Refusal("bad_request", _("This question takes some words, and no choice."), field="text")
        return Content(sent.text, share=sent.share)
