"""Reading when a course has asked each scale, and how many answered."""

from dataclasses import replace

from stillroom.course.baselines import Asking, askings_in
from stillroom.jobs.turns import in_turns
from stillroom.store.database.connection import Database
from stillroom.store.database.rows.rooms import ROOM_ROWS, room_from_row
from stillroom.store.database.tables import rooms
from stillroom.store.teacher.box import count_all


def askings_so_far(database: Database, course_id: str | None) -> list[Asking]:
    """Return a course's askings in order. A scale with no answers is not one."""
    if course_id is None:
        return []
    with_scales = ROOM_ROWS.where(rooms.c.course_id == course_id, rooms.c.started, rooms.c.measures != "[]")
    with database.reading() as connection:
        rows = connection.execute(with_scales.order_by(rooms.c.opened_at, rooms.c.id)).all()
    askings = []
    for row in in_turns(rows):
        setup = room_from_row(row).setup
        counts = count_all(database, setup.id)
        askings += [
            replace(one, baseline=setup.baselines.get(one.step), has_minimum=counts[one.step] >= setup.minimum)
            for one in askings_in(setup.steps, setup.id, setup.opened_at)
            if one.step in counts
        ]
    return askings
