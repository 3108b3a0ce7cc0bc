"""Each scale's baseline, the words from which a recording was made, and a tag for what a room sends home."""

import json
from copy import deepcopy
from itertools import groupby
from typing import Any

from alembic import op
from sqlalchemy import Column, Text, text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("rooms", Column("home_tag", Text, nullable=False, server_default=""))
    op.add_column("recordings", Column("practice", Text))
    connection = op.get_bind()
    courses = connection.execute(text("SELECT id, classes FROM courses")).all()
    room_ids = set(connection.scalars(text("SELECT id FROM rooms")))
    deleted = {
        course_id: [led["opened_at"] for led in json.loads(classes)["led"] if led["room_id"] not in room_ids]
        for course_id, classes in courses
    }
    with_scales = "SELECT * FROM rooms WHERE measures != '[]' ORDER BY COALESCE(course_id, id), opened_at, id"
    for group, rooms in groupby(connection.execute(text(with_scales)).all(), lambda room: room.course_id or room.id):
        asked: dict[str, list[dict[str, Any]]] = {}
        for room in rooms:
            # Nothing was answered in a room that has not started, so only its own later steps can look back to it.
            baselines = _baselines(room, asked if room.started else deepcopy(asked))
            # A class that has been deleted may have asked the scale first.
            if baselines and not any(opened_at < room.opened_at for opened_at in deleted.get(group, [])):
                plan = json.dumps({**json.loads(room.plan), "baselines": baselines})
                connection.execute(text("UPDATE rooms SET plan = :plan WHERE id = :id"), {"plan": plan, "id": room.id})


def _baselines(room: Any, asked: dict[str, list[dict[str, Any]]]) -> dict[int, dict[str, Any]]:
    """Phones measured from whichever score they held first, so a baseline is known only where there was no choice.

    `asked` holds the askings so far by measure, and gains this room's.
    """
    reached, found = json.loads(room.progress).get("questions", {}), {}
    for step, measure in json.loads(room.measures):
        earlier = asked.setdefault(measure, [])
        if len(earlier) == 1:
            found[step] = earlier[0]
        if str(step) in reached or not room.ended:
            earlier.append({"room_id": room.id, "opened_at": room.opened_at, "step": step, "measure": measure})
    return found
