"""Columns and indexes by which rooms are listed without being read."""

import json

from alembic import op
from sqlalchemy import Boolean, Column, Text, false, text

revision = "0004"
down_revision = "0003"

_FILL = text(
    "UPDATE rooms SET title = :title, script_id = :script_id, rehearsal = :rehearsal, started = :started, "
    "ended = :ended WHERE id = :id"
)


def upgrade() -> None:
    for name in ("title", "script_id"):
        op.add_column("rooms", Column(name, Text, nullable=False, server_default=""))
    for name in ("rehearsal", "started", "ended"):
        op.add_column("rooms", Column(name, Boolean, nullable=False, server_default=false()))
    connection = op.get_bind()
    for room_id in connection.scalars(text("SELECT id FROM rooms")).all():
        stored = connection.execute(text("SELECT plan, progress FROM rooms WHERE id = :id"), {"id": room_id}).one()
        plan, progress = map(json.loads, stored)
        reached = [*progress.get("spent", ()), *([progress["anchor"]["step"]] if progress.get("anchor") else [])]
        listed = {
            "title": plan["title"],
            "script_id": plan["script_id"],
            "rehearsal": plan.get("rehearsal", False),
            "started": any(int(step) < len(plan["steps"]) for step in reached),
            "ended": progress["state"] == "ended",
        }
        connection.execute(_FILL, {"id": room_id, **listed})
    op.create_index("rooms_by_age", "rooms", ["owner", "rehearsal", "opened_at", "id", "ended", "started", "script_id"])
    op.create_index("themes_by_room", "themes", ["room_id"])
