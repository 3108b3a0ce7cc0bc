"""What a report may say. It holds no reflection, and nothing that stands for fewer people than the minimum."""

from collections import defaultdict
from dataclasses import dataclass

from facilitator.report.pooling import pooled_options
from facilitator.review.comparisons import comparisons
from facilitator.review.scales import Asked, Comparison
from stillroom import bounds
from stillroom.room.setup import RoomSetup
from stillroom.room.state import Room
from stillroom.script.kinds.one_word import WordCount, is_worth_showing
from stillroom.server.web.services import use
from stillroom.store.teacher.answers import Answers, Question
from stillroom.store.teacher.attendance import Attendance
from stillroom.store.teacher.notes import Notes, ReportChoices

OPTIONAL_KINDS = ("poll", "word")


@dataclass(frozen=True)
class ReportedClass:
    """What a report may say of one room."""

    setup: RoomSetup
    length: int
    phones: int | None
    questions: list[Question]  # Only those that meet the minimum.
    scales: list[Comparison]
    included: set[int]
    for_sponsor: str

    @property
    def to_choose(self) -> list[Question]:
        return [question for question in self.questions if question.step.kind in OPTIONAL_KINDS]

    @property
    def others(self) -> list[Question]:
        return [question for question in self.questions if question.step.kind != "scale"]

    @property
    def telling(self) -> list[Question]:
        """The questions with more to report than a count: those that the teacher included, or that have kept themes."""
        return [question for question in self.others if question.number in self.included or self.themes(question)]

    def themes(self, question: Question) -> list[tuple[str, int]]:
        """Return each theme that the teacher kept, with its number of cards, if that meets the minimum."""
        kept = ((theme.name, len(cards)) for theme, cards in question.groups if theme and not theme.suggested)
        return [(name, count) for name, count in kept if count >= self.setup.minimum]

    def cloud(self, question: Question) -> list[WordCount]:
        """Return the words that at least the minimum of people wrote."""
        shared = (word for word in question.words if word["count"] >= self.setup.minimum)
        return list(filter(is_worth_showing, shared))[: bounds.WORDS_IN_A_CLOUD]

    def poll(self, question: Question) -> list[tuple[list[str], int]]:
        return pooled_options(question.step.choices, question.totals, self.setup.minimum)


def reported_class(room: Room) -> ReportedClass:
    room_id = room.setup.id
    questions = [one for one in use(Answers).questions(room) if Asked(room.setup, one).meets_minimum]
    return ReportedClass(
        setup=room.setup,
        length=sum(room.progress.spent.values()),
        phones=use(Attendance).most_phones(room_id),
        questions=questions,
        scales=list(comparisons(room, questions).values()),
        included=use(ReportChoices).of(room_id),
        for_sponsor=use(Notes).of(room_id)["sponsor"]["text"],
    )


def by_baseline(classes: list[ReportedClass]) -> list[list[Comparison]]:
    """Group each baseline with the askings that are measured from it, in the order asked. Any other stands alone."""
    series = defaultdict(list)
    for one in classes:
        for comparison in one.scales:
            question = comparison.after.question
            first = question.baseline
            series[(first.room_id, first.step) if first else (one.setup.id, question.number)].append(comparison)
    # A later room may measure from an asking whose own change has no baseline. That change must be shown apart.
    apart = [[first] for first, *later in series.values() if later and _has_only_a_change(first)]
    return [*apart, *series.values()]


def _has_only_a_change(comparison: Comparison) -> bool:
    return comparison.is_repeat and comparison.after.question.baseline is None
