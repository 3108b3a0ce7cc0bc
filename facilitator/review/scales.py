"""A scale's scores compared with those of its baseline, as sentences and as the dimensions of a chart."""

from dataclasses import dataclass
from math import ceil

from stillroom.course.estimates import Change, Scores
from stillroom.language.translatable import Translatable, _, ngettext
from stillroom.room.setup import RoomSetup
from stillroom.store.teacher.answers import Question
from stillroom.wording import figure, percent_of

# By whether there is a baseline, and by which way the scores went.
_FOR_ONE = {
    (True, 1): _("For the one person who answered both times, the score rose by %(points)s."),
    (True, -1): _("For the one person who answered both times, the score fell by %(points)s."),
    (True, 0): _("For the one person who answered both times, the score stayed the same."),
    (False, 1): _(
        "For the one person who had an earlier score, the score rose by %(points)s since each person’s first score."
    ),
    (False, -1): _(
        "For the one person who had an earlier score, the score fell by %(points)s since each person’s first score."
    ),
    (False, 0): _(
        "For the one person who had an earlier score, the score stayed the same since each person’s first score."
    ),
}
_FOR_SEVERAL = {
    (True, 1): _(
        "For the %(people)s people who answered both times, scores rose by %(points)s on average (%(interval)s)."
    ),
    (True, -1): _(
        "For the %(people)s people who answered both times, scores fell by %(points)s on average (%(interval)s)."
    ),
    (True, 0): _(
        "For the %(people)s people who answered both times, scores stayed the same on average (%(interval)s)."
    ),
    (False, 1): _(
        "For the %(people)s people who had an earlier score, scores rose by %(points)s on average "
        "since each person’s first score (%(interval)s)."
    ),
    (False, -1): _(
        "For the %(people)s people who had an earlier score, scores fell by %(points)s on average "
        "since each person’s first score (%(interval)s)."
    ),
    (False, 0): _(
        "For the %(people)s people who had an earlier score, scores stayed the same on average "
        "since each person’s first score (%(interval)s)."
    ),
}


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
    why_no_before: Translatable | None = None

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
            said.append(_average_in_words(scores, self.before.question.scores if self.before else None))
        if self.why_no_before and (scores or change):
            said.append(self.why_no_before)
        if change:
            said += change_in_words(change, has_baseline=self.after.question.baseline is not None)
        elif scores and self.is_repeat:
            said.append(_("Too few people had a first score to compare with, so no change is given."))
        return list(map(str, said))

    @property
    def largest_share(self) -> float:
        """The largest share of answers at any one point, before or after. It gets the tallest column."""
        return max(max(side.question.spread) / side.question.count for side in self.sides)

    @property
    def reach(self) -> int:
        """How many points the change's axis runs on each side of zero."""
        change = self.after.question.change
        return max(1, *(ceil(abs(end or 0)) for end in (change.mean, change.low, change.high))) if change else 1


def _average_in_words(scores: Scores, first: Scores | None) -> Translatable:
    answers = ngettext("%(num)s answer", "%(num)s answers", scores.n)
    if not first:
        return _("The average score was %(mean)s, from %(answers)s.", mean=figure(scores.mean), answers=answers)
    return _(
        "The average score was %(first)s at first, from %(first_answers)s, and then %(mean)s, from %(answers)s.",
        first=figure(first.mean),
        first_answers=ngettext("%(num)s answer", "%(num)s answers", first.n),
        mean=figure(scores.mean),
        answers=answers,
    )


def change_in_words(change: Change, *, has_baseline: bool) -> list[Translatable]:
    mean = round(change.mean, 2)
    points, direction = ngettext("%(num)s point", "%(num)s points", abs(mean)), (mean > 0) - (mean < 0)
    if change.low is None or change.high is None:
        return [_FOR_ONE[has_baseline, direction].filled(points=points)]
    interval = _(
        "%(level)s confidence interval %(low)s to %(high)s",
        level=percent_of(95, 100),
        low=figure(change.low, signed=True),
        high=figure(change.high, signed=True),
    )
    said = [_FOR_SEVERAL[has_baseline, direction].filled(people=change.n, points=points, interval=interval)]
    if change.low <= 0 <= change.high and direction:
        said.append(_("That interval leaves room for no change at all."))
    return said
