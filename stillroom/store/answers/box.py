"""The box, where answers wait unread: counting them, and releasing or erasing them once."""

from sqlalchemy import Connection, Table, delete, func, insert, select

from stillroom.refusal import Refusal
from stillroom.room.state import Room, Showing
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


def for_the_group(connection: Connection, room: Room, step: int, card: str | None) -> Showing:
    """A released poll's totals, or one reflection whose writer allowed it."""
    in_question = (released.c.room_id == room.plan.id, released.c.step == step)
    if options := room.steps[step].choices:
        choices = connection.scalars(select(released.c.choice).where(*in_question)).all()
        if 0 < len(choices) < room.plan.minimum:
            raise Refusal(
                "below_minimum",
                f"After withdrawals this poll has fewer than {room.plan.minimum} answers, so it cannot be shown.",
                steps=[step],
            )
        return Showing(step=step, totals=tuple(map(choices.count, range(len(options)))))
    allowed = (released.c.key == card, released.c.share == "group", ~released.c.hidden)
    text = connection.scalar(select(released.c.text).where(*in_question, *allowed))
    if text is None:
        raise Refusal("not_allowed", "Only a card that its writer let the group see, and is not hidden, can be shown.")
    return Showing(step=step, card=card, text=text)
