"""A scale's scores compared with those of its baseline, as sentences and as the dimensions of a chart."""

from dataclasses import dataclass
from math import ceil

from stillroom.course.estimates import Change
from stillroom.room.setup import RoomSetup
from stillroom.store.teacher.answers import Question
from stillroom.wording import counted, figure


@dataclass(frozen=True)
class Asked:
    setup: RoomSetup
    question: Question

    @property
    def meets_minimum(self) -> bool:
        return self.question.state == "released" and self.question.count >= self.setup.minimum


@dataclass(frozen=True)
class Comparison:
    after: Asked
    before: Asked | None = None
    why_no_before: str = ""

    @property
    def is_repeat(self) -> bool:
        return bool(self.after.question.baseline or self.after.question.change)

    @property
    def sides(self) -> list[Asked]:
        return [self.before, self.after] if self.before else [self.after]

    @property
    def sentences(self) -> list[str]:
        scores, change = self.after.question.scores, self.after.question.change
        said = []
        if scores:
            first = self.before and self.before.question.scores
            at_first = f"{figure(first.mean)} at first, from {counted(first.n, 'answer')}, and then " if first else ""
            said.append(f"The average score was {at_first}{figure(scores.mean)}, from {counted(scores.n, 'answer')}.")
        if self.why_no_before and (scores or change):
            said.append(self.why_no_before)
        if change:
            said.append(change_in_words(change, has_baseline=self.after.question.baseline is not None))
        elif scores and self.is_repeat:
            said.append("Too few people had a first score to compare with, so no change is given.")
        return said

    @property
    def largest_share(self) -> float:
        """The largest share of answers at any one point, before or after. It gets the tallest column."""
        return max(max(side.question.spread) / side.question.count for side in self.sides)

    @property
    def reach(self) -> int:
        """How many points the change's axis runs on each side of zero."""
        change = self.after.question.change
        return max(1, *(ceil(abs(end or 0)) for end in (change.mean, change.low, change.high))) if change else 1


def change_in_words(change: Change, *, has_baseline: bool) -> str:
    size = figure(abs(change.mean))
    points = f"{size} point" + "s" * (size != "1")
    moved = "stayed the same" if size == "0" else f"{'rose' if change.mean > 0 else 'fell'} by {points}"
    who = "answered both times" if has_baseline else "had an earlier score"
    since = "" if has_baseline else " since each person’s first score"
    if change.low is None or change.high is None:
        return f"For the one person who {who}, the score {moved}{since}."
    interval = f"{figure(change.low, signed=True)} to {figure(change.high, signed=True)}"
    doubt = " That interval leaves room for no change at all." if change.low <= 0 <= change.high and size != "0" else ""
    return (
        f"For the {change.n:,} people who {who}, scores {moved} on average{since} "
        f"(95% confidence interval {interval}).{doubt}"
    )
