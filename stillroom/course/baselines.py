"""Choosing, as a room opens, the earlier asking with which each of its scales is compared."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice

from stillroom.room.setup import Baseline
from stillroom.script.kinds import Scale, Step

# Two wordings look alike if they differ in a few characters, or in a tenth of them.
_A_FEW, _SHARE = 4, 0.1
_MOST_COMPARED, _LONGEST_COMPARED = 20, 400  # Comparing is slow, and is done on the event loop.


@dataclass(frozen=True)
class Asking:
    """One time that a scale is asked."""

    room_id: str
    opened_at: int
    step: int
    scale: Scale
    baseline: Baseline | None = None
    has_minimum: bool = True


class Baselines:
    """A scale's baseline is its course's earliest asking that has the minimum, or else the first in its own room."""

    def __init__(self, past: Sequence[Asking], here: Sequence[Asking], same_as_before: Collection[int] = ()) -> None:
        self.by_step: dict[int, Baseline] = {}
        self.lookalikes: dict[int, Asking] = {}  # For a scale with no baseline, an earlier one in almost its words.
        # Rewordings that the teacher has called the same, each with the measure of the first wording.
        self._reworded = {
            asking.scale.measure: asking.baseline.measure
            for asking in past
            if asking.baseline and asking.baseline.measure != asking.scale.measure
        }
        self._firsts: dict[str, Asking] = {}
        for asking in past:
            if asking.has_minimum:
                self._firsts.setdefault(self._measure(asking), asking)
        self._still_asked = self._firsts.keys() & map(self._measure, here)
        for position, asking in enumerate(here):
            if position < _MOST_COMPARED and (lookalike := self._lookalike(asking)):
                self.lookalikes[asking.step] = lookalike
                if asking.step in same_as_before:
                    self._reworded[asking.scale.measure] = self._measure(lookalike)
            if (first := self._firsts.setdefault(self._measure(asking), asking)) is not asking:
                self.by_step[asking.step] = Baseline(first.room_id, first.opened_at, first.step, self._measure(first))

    def _measure(self, asking: Asking) -> str:
        return self._reworded.get(asking.scale.measure, asking.scale.measure)

    def _lookalike(self, asking: Asking) -> Asking | None:
        if self._measure(asking) in self._firsts:
            return None
        others = (first for measure, first in self._firsts.items() if measure not in self._still_asked)
        return next((first for first in islice(others, _MOST_COMPARED) if _look_alike(first.scale, asking.scale)), None)


def askings_in(steps: Sequence[Step], room_id: str = "", opened_at: int = 0) -> list[Asking]:
    return [Asking(room_id, opened_at, number, step) for number, step in enumerate(steps) if isinstance(step, Scale)]


def _look_alike(one: Scale, other: Scale) -> bool:
    if (one.low, one.high) != (other.low, other.high):
        return False
    old, new = ({scale.text, *scale.listed} for scale in (one, other))
    removed, added = ("".join(sorted(lines)) for lines in (old - new, new - old))
    matcher = SequenceMatcher(None, removed[:_LONGEST_COMPARED], added[:_LONGEST_COMPARED], autojunk=False)
    different = len(removed) + len(added) - 2 * sum(block.size for block in matcher.get_matching_blocks())
    return different <= max(_A_FEW, _SHARE * sum(map(len, [*old, *new])))
