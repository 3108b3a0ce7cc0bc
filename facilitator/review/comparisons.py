"""Setting each of a room's scales beside its baseline, or saying why that cannot be done."""

from facilitator.review.scales import Asked, Comparison
from stillroom.language.translatable import _
from stillroom.room.state import Room
from stillroom.server.web.following import follows
from stillroom.server.web.services import use
from stillroom.store.public.lookup import Lookup
from stillroom.store.teacher.answers import Answers, Question
from stillroom.store.teacher.review_state import ReviewState
from stillroom.store.teacher.rooms import Rooms
from stillroom.wording import day

_TOO_FEW = _("%(asking)s has too few answers, so its average is not given.")
_SHORT_OF_THE_MINIMUM = {
    "unasked": _("%(asking)s was left out, so its average is not given."),
    "open": _("%(asking)s is still open, so its average is not given."),
    "erased": _TOO_FEW,
    "released": _TOO_FEW,
}


def comparisons(room: Room, questions: list[Question], *, across_rooms: bool = True) -> dict[int, Comparison]:
    """Return a comparison for each released scale, by step."""
    return {
        question.number: _compared(Asked(room.setup, question), across_rooms=across_rooms)
        for question in questions
        if question.step.kind == "scale" and question.state == "released"
    }


def _compared(after: Asked, *, across_rooms: bool) -> Comparison:
    baseline = after.question.baseline
    if baseline is None or not (across_rooms or baseline.room_id == after.setup.id):
        return Comparison(after)
    room = use(Lookup).by_id(baseline.room_id)
    if room is None:
        trouble = _("%(asking)s has been deleted, so its average is not given.")
    elif use(Lookup).course_of(room.setup.id) != use(Lookup).course_of(after.setup.id):
        trouble = _("%(asking)s is no longer in the same course, so its average is not given.")
    elif (before := Asked(room.setup, use(Answers).question(room, baseline.step))).meets_minimum:
        return Comparison(after, before)
    else:
        trouble = _SHORT_OF_THE_MINIMUM[before.question.state]
    is_here = baseline.room_id == after.setup.id
    asking = _("The first asking") if is_here else _("The first asking, on %(day)s,", day=day(baseline.opened_at))
    return Comparison(after, why_no_before=trouble.filled(asking=asking))


def followed_room(room_id: str) -> Room:
    """Return a room, for a reply that follows both it and the rooms that hold its baselines."""
    baselines = use(Rooms).get(room_id).setup.baselines.values()
    follows(use(ReviewState).of([room_id, *(baseline.room_id for baseline in baselines)]))
    return use(Rooms).get(room_id)
