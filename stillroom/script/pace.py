"""How long each step lasts at a given pace, and whether it then waits for Next."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from stillroom.script.steps import Step

PaceName = Literal["led", "timed"]

WORDS_A_MINUTE = 100
DAY_MS = 86_400_000
STRIKE_MS = 4_000
UNTIMED_SILENCE_MS = 20_000
# Only for estimates: a real question waits for the facilitator.
_TYPICAL_ANSWER_MS = {"poll": 15_000, "reflect": 45_000, "journal": 30_000}
# Thai, Japanese and Chinese put no spaces between words, which run to about two characters.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]{1,2}")


@dataclass(frozen=True)
class Part:
    """A stretch of a step with one countdown."""

    length: int | None
    waits: bool
    strikes: int = 0
    phase: str | None = None


@dataclass(frozen=True)
class Pace:
    name: PaceName = "led"
    words_a_minute: int = WORDS_A_MINUTE

    def parts(self, step: Step) -> tuple[Part, ...]:
        led = self.name == "led"
        if step.kind == "bell":
            return (Part(self.planned(step), waits=False, strikes=step.strikes),)
        if step.kind == "pairs":
            *earlier, last = self._turns(step)
            return (*earlier, replace(last, waits=led))
        if step.asks or (led and step.seconds is None):
            return (Part(None, waits=True),)
        return (Part(self.planned(step), waits=led),)

    def planned(self, step: Step) -> int:
        """The step's length in milliseconds, or a fair guess where people decide it."""
        if step.asks:
            return _TYPICAL_ANSWER_MS[step.kind]
        if step.kind == "bell":
            return step.strikes * STRIKE_MS
        if step.kind == "say":
            return self._speaking(step.text)
        if step.kind == "pairs":
            return sum(part.length or 0 for part in self._turns(step))
        return _midpoint(step)

    def total(self, steps: Iterable[Step]) -> int:
        return sum(map(self.planned, steps))

    def _turns(self, step: Step) -> list[Part]:
        turn = _midpoint(step)
        to_find_a_partner, between_turns = min(turn // 4, 20_000), min(max(turn // 12, 3_000), 10_000)
        parts = [Part(self._speaking(step.text) + to_find_a_partner, waits=False, phase="prompt")]
        for speaker in ("first", "second", "third")[: step.speakers]:
            if speaker != "first":
                parts.append(Part(between_turns, waits=False, phase="silence"))
            parts += [Part(turn, waits=False, phase=speaker), Part(STRIKE_MS, waits=False, strikes=1, phase="bell")]
        return parts

    def _speaking(self, text: str) -> int:
        words = len(_UNSPACED.sub(" word ", text).split())
        return round(words * 60_000 / self.words_a_minute)


def _midpoint(step: Step) -> int:
    if step.seconds is None:
        return UNTIMED_SILENCE_MS
    return round((step.seconds + (step.max_seconds or step.seconds)) / 2 * 1000)
