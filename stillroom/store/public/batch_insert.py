"""Putting a batch of answers into the box, in a few statements whatever its size."""

from collections import defaultdict

from sqlalchemy import Connection, delete, func, insert, select, update

from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.answer import Answer
from stillroom.room.hiding import with_more_hidden
from stillroom.room.state import Room
from stillroom.script.kinds import Scale
from stillroom.script.kinds.base import BaseQuestion, Content
from stillroom.store.database.rows.changes import Changes, box_is_full
from stillroom.store.database.rows.rooms import content_of, mark_review_changed, save_room
from stillroom.store.database.rows.theme_names import forget_words
from stillroom.store.database.tables import box, released


def insert_batch(
    connection: Connection, room: Room, answers: list[Answer], now: int
) -> tuple[list[Refusal | None], bool]:
    """Store answers to one room, which must be locked so that no release races them.

    Return the refusal or None for each, and whether any of them hid words that had been released.
    """
    by_step: dict[int, list[int]] = defaultdict(list)
    for position, answer in enumerate(answers):
        by_step[answer.step].append(position)
    refusals: dict[int, Refusal] = {}
    hid_released_words = False
    for step, positions in sorted(by_step.items()):
        try:
            question = _Question(connection, room, step, [answers[position].key_in(room) for position in positions])
        except Refusal as refusal:
            refusals |= dict.fromkeys(positions, refusal)
            continue
        for position in positions:
            try:
                question.take(answers[position])
            except Refusal as refusal:
                refusals[position] = refusal
        question.write(now)
        hid_released_words |= question.hid_released_words
    return [refusals.get(position) for position in range(len(answers))], hid_released_words


class _Question:
    def __init__(self, connection: Connection, room: Room, step: int, keys: list[str]) -> None:
        state = room.question_state(step)
        if state == "unasked" or not isinstance(asked := room.steps[step], BaseQuestion):
            raise Refusal("not_open", _("That step is not an open question."))
        self._connection, self._room, self._step = connection, room, step
        self._asked = asked
        self._is_open = state == "open"
        table = box if self._is_open else released
        self._rows = (table.c.room_id == room.setup.id, table.c.step == step)
        earlier = select(table).where(*self._rows, table.c.key.in_(keys))
        self._stored: dict[str, Content] = {row.key: content_of(row) for row in connection.execute(earlier)}
        self._count = connection.execute(select(func.count()).where(*self._rows)).scalar_one()
        self._changed: dict[str, Content] = {}
        self.hid_released_words = False

    def take(self, answer: Answer) -> None:
        if answer.change is not None and isinstance(self._asked, Scale):
            changes = Changes(self._connection, self._room.setup.id, self._step)
            changes.put(answer, self._asked.accept_change(answer.change), is_open=self._is_open)
            return
        key, content = answer.key_in(self._room), self._asked.accept(answer.content)
        earlier = self._changed.get(key) or self._stored.get(key)
        if not self._is_open:
            content = _more_private(earlier, content, answer.hide)
        if earlier == content:
            return
        if earlier is None:
            if self._count >= bounds.ANSWERS_TO_A_QUESTION:
                raise box_is_full()
            self._count += 1
        self._changed[key] = content

    def write(self, now: int) -> None:
        if not self._is_open:
            self._write_released(now)
            return
        if edited := self._changed.keys() & self._stored.keys():
            self._connection.execute(delete(box).where(*self._rows, box.c.key.in_(edited)))
        place = {"room_id": self._room.setup.id, "step": self._step}
        rows = [{**place, "key": key, **content._asdict()} for key, content in sorted(self._changed.items())]
        if rows:
            self._connection.execute(insert(box), rows)

    def _write_released(self, now: int) -> None:
        if not self._changed:
            return
        room_id = self._room.setup.id
        for key, content in self._changed.items():
            this_one = update(released).where(*self._rows, released.c.key == key)
            self._connection.execute(this_one.values(text=content.text, share=content.share))
            if content.text != (earlier := self._stored[key].text):
                forget_words(self._connection, room_id, earlier or "")
                self.hid_released_words = True
        mark_review_changed(self._connection, room_id)
        showing = self._room.progress.showing
        if showing and showing.step == self._step and showing.card in (None, *self._changed):
            # Screens catch up with the new revision within a second.
            save_room(self._connection, self._room.with_showing_withdrawn(now))


def _more_private(earlier: Content | None, sent: Content, hidden: list[str]) -> Content:
    """Return what a closed question stores. It takes only an edit that hides words, or stops sharing them."""
    if earlier and sent.share in (earlier.share, "facilitator"):
        text = earlier.text and sent.text and with_more_hidden(earlier.text, sent.text, hidden)
        if (text or not sent.text) and (sent.choice, sent.score) == (earlier.choice, earlier.score):
            return sent._replace(text=text)
    raise Refusal("not_open", _("This question has closed."))
