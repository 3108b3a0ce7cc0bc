"""The box, where answers wait unread: counting them, releasing or erasing them, and what the group may then see."""

from sqlalchemy import Connection, Table, delete, func, insert, select

from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.progress import Showing
from stillroom.room.state import Room
from stillroom.script.kinds.one_word import count_words, is_worth_showing
from stillroom.store.database.connection import Database
from stillroom.store.database.rows.rooms import content_of
from stillroom.store.database.tables import box, released

_MAY_BE_SHOWN = (released.c.share == "group", ~released.c.hidden)


def count_by_step(connection: Connection, room_id: str, table: Table = box) -> dict[int, int]:
    query = select(table.c.step, func.count()).where(table.c.room_id == room_id).group_by(table.c.step)
    return dict(connection.execute(query).all())


def count_all(database: Database, room_id: str) -> dict[int, int]:
    """Return how many answers each question has, whether they are waiting or released."""
    with database.reading(room_id) as connection:
        return count_by_step(connection, room_id) | count_by_step(connection, room_id, released)


def release(connection: Connection, room_id: str, step: int) -> None:
    """Move a question's answers from the box to `released`, in random key order to hide the order of arrival."""
    waiting = select(box).where(box.c.room_id == room_id, box.c.step == step).order_by(box.c.key)
    connection.execute(insert(released).from_select(box.c.keys(), waiting))
    erase(connection, room_id, step)


def erase(connection: Connection, room_id: str, step: int) -> None:
    connection.execute(delete(box).where(box.c.room_id == room_id, box.c.step == step))


def for_the_group(connection: Connection, room: Room, step: int, card: str | None) -> Showing:
    """Return what to show the group: totals, a word cloud, or one reflection whose writer allowed it."""
    answers = select(released).filter_by(room_id=room.setup.id, step=step)
    if room.steps[step].choices:
        totals = room.steps[step].totals(map(content_of, connection.execute(answers)))
        _require_minimum(room, step, sum(totals))
        return Showing(step=step, totals=tuple(totals))
    if room.steps[step].kind == "scale":
        raise Refusal("not_allowed", _("A single rating can be shown to the group, but not a questionnaire."))
    if room.steps[step].kind == "word" and card is None:
        rows = connection.execute(answers).all()
        _require_minimum(room, step, len(rows))
        words = list(filter(is_worth_showing, count_words(row.text for row in rows if not row.hidden)))
        if not words:
            raise Refusal("not_now", _("There are no words to show."))
        return Showing(
            step=step, words=tuple((word["text"], word["count"]) for word in words[: bounds.WORDS_IN_A_CLOUD])
        )
    row = connection.execute(answers.where(released.c.key == card, *_MAY_BE_SHOWN)).first()
    if row is None:
        raise Refusal(
            "not_allowed", _("Only a card that its writer let the group see, and is not hidden, can be shown.")
        )
    return Showing(step=step, card=card, text=row.text)


def shared_cards(connection: Connection, room_id: str, step: int) -> list[str]:
    """Return the ids of the cards that the group may be shown, in key order, which is random."""
    keys = select(released.c.key).filter_by(room_id=room_id, step=step)
    return sorted(connection.scalars(keys.where(*_MAY_BE_SHOWN)))


def _require_minimum(room: Room, step: int, count: int) -> None:
    if 0 < count < room.setup.minimum:
        raise Refusal(
            "below_minimum",
            _(
                "After withdrawals this question has fewer than %(minimum)s answers, so it cannot be shown.",
                minimum=room.setup.minimum,
            ),
            steps=[step],
        )
