"""How fast a script is led, and the stretches of time that a step is made of."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Protocol, Self

from stillroom import bounds

PaceName = Literal["led", "timed"]

WORDS_A_MINUTE = 100
STRIKE_MS = 4_000
# Thai, Japanese and Chinese put no spaces between words, which run to about two characters.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]{1,2}")


@dataclass(frozen=True)
class Part:
    """A stretch of a step with one countdown. `waits` is whether it then needs Next."""

    length: int | None
    waits: bool
    strikes: int = 0
    phase: str | None = None
    stretches: bool = False  # Whether it shares in the minutes that a facilitator adds or takes off.
    rings_after: bool = False  # Its strikes come when its time is up, not at its start.


UNTIL_NEXT = (Part(None, waits=True),)


class _Paced(Protocol):
    @property
    def pace(self) -> PaceName | None: ...

    def planned(self, pace: "Pace") -> int: ...


@dataclass(frozen=True)
class Pace:
    name: PaceName = "led"
    words_a_minute: int = WORDS_A_MINUTE

    @property
    def is_led(self) -> bool:
        return self.name == "led"

    def speaking(self, text: str) -> int:
        """How many milliseconds these words take to say."""
        words = len(_UNSPACED.sub(" word ", text).split())
        return round(words * 60_000 / self.words_a_minute)

    def of(self, step: _Paced) -> Self:
        """A step can have a pace of its own, which overrides the room's."""
        return replace(self, name=step.pace) if step.pace else self

    def total(self, steps: Iterable[_Paced]) -> int:
        return sum(step.planned(self.of(step)) for step in steps)


@dataclass(frozen=True)
class Length:
    """A length of time, or with `max_seconds`, a range."""

    seconds: float
    max_seconds: float | None = None

    @property
    def midpoint(self) -> float:
        return (self.seconds + self.max_seconds) / 2 if self.max_seconds else self.seconds

    @property
    def midpoint_ms(self) -> int:
        return round(self.midpoint * 1000)

    @property
    def own_form(self) -> str:
        ends = [seconds for seconds in (self.seconds, self.max_seconds) if seconds]
        if all(seconds % 60 == 0 for seconds in ends):
            return "-".join(f"{seconds / 60:g}" for seconds in ends) + " min"
        return "-".join(f"{seconds:.8g}" for seconds in ends) + "s"

    @property
    def is_usable(self) -> bool:
        return self.seconds > 0 and (self.max_seconds or self.seconds) <= bounds.SILENCE_SECONDS
