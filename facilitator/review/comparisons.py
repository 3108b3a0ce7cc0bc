"""Finding the earlier asking with which to compare each of a room's scales."""

from facilitator.review.scales import Asked, Comparison
from stillroom.room.snapshot import Asking
from stillroom.room.state import Room
from stillroom.server.web.services import use
from stillroom.store.public.lookup import Lookup
from stillroom.store.teacher.answers import Answers, Question


def comparisons(room: Room, questions: list[Question], *, across_rooms: bool = True) -> dict[int, Comparison]:
    """Return a comparison for each released scale, by step. "Before" is the first asking that met the minimum."""
    earlier = use(Lookup).earlier_askings(room.setup)
    found = {}
    for question in questions:
        if question.step.kind == "scale" and question.state == "released":
            places = earlier.get(question.number, [])
            askings = (_asked(place) for place in places if across_rooms or place["room"] == room.setup.id)
            before = next((asked for asked in askings if asked and asked.meets_minimum), None)
            found[question.number] = Comparison(Asked(room.setup, question), before, is_repeat=bool(places))
    return found


def _asked(place: Asking) -> Asked | None:
    room = use(Lookup).by_id(place["room"])
    return Asked(room.setup, use(Answers).question(room, place["step"])) if room else None
