"""The box, where answers wait unread: counting them, and releasing or erasing them once."""

from sqlalchemy import Connection, Table, delete, func, insert, select

from stillroom.store.tables import box, released


def count_by_step(connection: Connection, room_id: str, table: Table = box) -> dict[int, int]:
    query = select(table.c.step, func.count()).where(table.c.room_id == room_id).group_by(table.c.step)
    return dict(connection.execute(query).all())


def release(connection: Connection, room_id: str, step: int) -> None:
    """Copy in key order, which is random, so that the released rows say nothing of who was first."""
    waiting = select(box).where(box.c.room_id == room_id, box.c.step == step).order_by(box.c.key)
    connection.execute(insert(released).from_select(box.c.keys(), waiting))
    erase(connection, room_id, step)


def erase(connection: Connection, room_id: str, step: int) -> None:
    connection.execute(delete(box).where(box.c.room_id == room_id, box.c.step == step))
