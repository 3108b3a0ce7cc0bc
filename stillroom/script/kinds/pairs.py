"""People speak in turn, in groups of two to eight, with a bell after each."""

from dataclasses import dataclass, replace
from typing import Literal, Self, final

from stillroom import bounds
from stillroom.language.translatable import Translatable, _, pgettext
from stillroom.script.kinds.base import LENGTH_AND_COUNT, BaseStep, Written, joined
from stillroom.script.kinds.journal import Journal
from stillroom.script.pace import STRIKE_MS, Length, Pace, Part
from stillroom.wording import duration

_USUAL = Length(120)
_TURNS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_HOW_TO_WRITE = _(
    "Write this like %(pairs)s, or %(threes)s for threes. A group has up to %(most)s.",
    pairs="[pairs 2 min]",
    threes="[pairs 2 min x3]",
    most=bounds.SPEAKERS,
)
_NAMES = {2: pgettext("kind of step", "Pairs"), 3: pgettext("kind of step", "Threes")}


@final
@dataclass(frozen=True, kw_only=True)
class Pairs(BaseStep):
    kind: Literal["pairs"] = "pairs"
    seconds: float  # For each speaker.
    max_seconds: float | None = None
    speakers: int = 2

    button = pgettext("kind of step", "pairs")
    button_in_full = _("Add pairs")
    details = LENGTH_AND_COUNT

    @classmethod
    def from_own_form(cls, written: Written) -> tuple[Self, Translatable | None]:
        length, asked_for = written.length or _USUAL, 2 if written.count is None else written.count
        speakers = min(max(asked_for, 2), bounds.SPEAKERS)
        step = cls(written.words, seconds=length.seconds, max_seconds=length.max_seconds, speakers=speakers)
        is_clear = speakers == asked_for and not written.has_unread_details
        return step, None if is_clear else _HOW_TO_WRITE

    @classmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        return cls(words, seconds=_USUAL.seconds)

    @property
    def length(self) -> Length:
        return Length(self.seconds, self.max_seconds)

    def own_form(self) -> str:
        size = f" x{self.speakers}" if self.speakers > 2 else ""
        return f"[pairs {self.length.own_form}{size}] {self.text}"

    def planned(self, pace: Pace) -> int:
        return sum(part.length or 0 for part in self.parts(pace))

    def parts(self, pace: Pace) -> tuple[Part, ...]:
        turn = self.length.midpoint_ms
        to_find_a_partner, between_turns = min(turn // 4, 20_000), min(max(turn // 12, 3_000), 10_000)
        parts = [Part(pace.speaking(self.text) + to_find_a_partner, waits=False, phase="prompt")]
        for speaker in _TURNS[: self.speakers]:
            if speaker != "first":
                parts.append(Part(between_turns, waits=False, phase="silence"))
            parts.append(Part(turn, waits=False, phase=speaker, stretches=True))
            parts.append(Part(STRIKE_MS, waits=False, strikes=1, phase="bell"))
        return (*parts[:-1], replace(parts[-1], waits=pace.is_led))

    @property
    def name(self) -> Translatable:
        return _NAMES.get(self.speakers) or _("Groups of %(size)s", size=self.speakers)

    @property
    def label(self) -> Translatable:
        return joined(" · ", self.name, pgettext("for each speaker", "%(length)s each", length=duration(self.seconds)))

    def at_home(self) -> Journal:
        return Journal(self.text, section=self.section)
