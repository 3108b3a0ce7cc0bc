"""Join small counts together, so that no figure in a report stands for fewer people than the minimum."""

from collections.abc import Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Run:
    """Neighbouring points of a scale, by their positions, and the scores at all of them together."""

    first: int
    last: int
    count: int

    @property
    def width(self) -> int:
        return self.last - self.first + 1

    @property
    def density(self) -> float:
        return self.count / self.width


def pooled_options(options: Sequence[str], totals: Sequence[int], minimum: int) -> list[tuple[list[str], int]]:
    """Return a poll's rows. Options that too few chose share the last one.

    The pool grows until it meets the minimum too, or a reader could subtract the other rows from the total.
    """
    pool = [option for option, total in enumerate(totals) if 0 < total < minimum]
    for option in sorted(range(len(totals)), key=totals.__getitem__):
        if totals[option] >= minimum and 0 < sum(totals[each] for each in pool) < minimum:
            pool.append(option)
    rows = [([options[option]], total) for option, total in enumerate(totals) if option not in pool]
    pooled = ([options[option] for option in sorted(pool)], sum(totals[option] for option in pool))
    return [*rows, pooled] if pool else rows


def pooled_points(spread: Sequence[int], minimum: int) -> list[Run]:
    """Return the columns of a scale's chart. A point that too few chose is joined to its neighbours."""
    runs: list[Run] = []
    first = count = 0
    for point, here in enumerate(spread):
        if here >= minimum and not count:
            first = point
        count += here
        if count >= minimum:
            runs.append(Run(first, point, count))
            first, count = point + 1, 0
    if count and runs:
        runs[-1] = replace(runs[-1], last=len(spread) - 1, count=runs[-1].count + count)
    return runs
