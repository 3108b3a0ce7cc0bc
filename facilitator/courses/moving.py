"""What moving a room will do, in sentences for the teacher to read first."""

from facilitator.access import my_courses
from stillroom.course.baselines import Asking, askings_in
from stillroom.language.translatable import Translatable, _
from stillroom.room.setup import RoomSetup
from stillroom.room.state import Room
from stillroom.server.web.services import use
from stillroom.store.public.lookup import Lookup
from stillroom.wording import day


def effects_of_moving(room: Room, course_id: str | None) -> list[Translatable]:
    setup = room.setup
    left, joined = use(Lookup).course_of(setup.id), None if course_id is None else my_courses().get(course_id)
    if left == joined:
        return [_("It is there already, so nothing will change.")]
    effects = []
    if left:
        effects.append(_("It leaves “%(course)s” and that course’s report. It keeps its answers.", course=left.name))
        effects += _of_leaving(setup, my_courses().askings_in(left.id))
        if left.classes.without_room(setup.id).to_come != left.classes.to_come:
            effects.append(_("Its class will be still to come in “%(course)s”.", course=left.name))
    if joined:
        effects.append(_("Its attendance, themes and scores go into the report of “%(course)s”.", course=joined.name))
        effects += _of_joining(setup, my_courses().askings_in(joined.id))
        if room.has_started and setup.script_id in joined.classes.to_come:
            effects.append(_("Its class will count as led in “%(course)s”.", course=joined.name))
    return effects


def baseline_rooms(course_id: str) -> set[str]:
    """Return the ids of the rooms that hold a course's first scores, on which later classes do or will depend."""
    askings = my_courses().askings_in(course_id)
    firsts = {one.room_id for one in askings if one.has_minimum and not one.baseline}
    return firsts | {one.baseline.room_id for one in askings if one.baseline}


def _of_leaving(setup: RoomSetup, askings: list[Asking]) -> list[Translatable]:
    effects, others = [], [one for one in askings if one.room_id != setup.id]
    if _depend_on(setup, others):
        effects.append(
            _("Later classes measured their change from its scores. They keep that, but lose their “before”.")
        )
    if {baseline.room_id for baseline in setup.baselines.values()} & {one.room_id for one in others}:
        effects.append(_("It keeps its own change, but loses its “before”, which stays in that course."))
    return effects


def _of_joining(setup: RoomSetup, askings: list[Asking]) -> list[Translatable]:
    measures = {one.scale.measure for one in askings_in(setup.steps)}
    if _depend_on(setup, askings):
        return [_("Classes that measured their change from its scores get their “before” back.")]
    if not (alike := [one for one in askings if one.scale.measure in measures]):
        return []
    effects = [_("No before, after or change that is in that report will be altered.")]
    if all(setup.opened_at < one.opened_at for one in alike):
        effects.append(
            _(
                "Classes that you open from now on will measure from its scores of %(day)s, if it has "
                "enough. So move it only if it was the same group.",
                day=day(setup.opened_at),
            )
        )
    return effects


def _depend_on(setup: RoomSetup, askings: list[Asking]) -> bool:
    return any(one.baseline and one.baseline.room_id == setup.id for one in askings)
