"""Work on a room's cards goes to the worker, unless there is so little that sending it would take longer."""

from collections.abc import Callable

from stillroom.process.worker import Result, in_worker
from stillroom.store.answers.released import Question

_LITTLE_TEXT = 10_000
_PATIENCE_SECONDS = 300


def sized_job(questions: list[Question], job: Callable[..., Result], *arguments: object) -> Result:
    if sum(len(card.text) for question in questions for card in question.all_cards) < _LITTLE_TEXT:
        return job(*arguments)
    return in_worker(job, *arguments, seconds=_PATIENCE_SECONDS)
