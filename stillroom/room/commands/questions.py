"""Commands that close a question, end the room, or show released answers to the group."""

from dataclasses import replace
from typing import Literal, Self, final

from pydantic import model_validator

from stillroom.refusal import Refusal
from stillroom.room.commands.base import BaseCommand, Context, existing_step
from stillroom.room.state import Room, Showing
from stillroom.validation import Index, Text


@final
class Close(BaseCommand):
    do: Literal["close"] = "close"
    step: Index
    erase: bool = False

    def rule(self, room: Room, context: Context) -> Room:
        if room.question_state(existing_step(room, self.step)) != "open":
            raise Refusal("not_open", "That step is not an open question.")
        return _close(room, [self.step], context, erase=self.erase)


@final
class End(BaseCommand):
    do: Literal["end"] = "end"
    erase: bool = False

    def rule(self, room: Room, context: Context) -> Room:
        room = _close(room, room.questions_that_are("open"), context, erase=self.erase)
        return room.changed(state="ended", anchor=None, held_at=None, detours=(), showing=None, dimmed=False, wifi=None)


@final
class Show(BaseCommand):
    do: Literal["show"] = "show"
    on: bool = True
    step: Index | None = None
    card: Text | None = None
    turn: Literal["first", "next", "previous"] | None = None  # Steps through all the cards that may be shown.

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.on and self.step is None:
            raise ValueError("show needs a step")
        return self

    def rule(self, room: Room, context: Context) -> Room:
        if not self.on or self.step is None:
            return room.changed(showing=None)
        if room.question_state(self.step) != "released":
            raise Refusal("not_now", "Only a question that has been closed and released can be shown.")
        # Hold a script that would otherwise move on or ring while the group is looking at this.
        if room.progress.state == "running" and (len(list(room.schedule())) > 1 or room.finishes_at):
            room = room.changed(state="held", held_at=context.now)
        showing = (
            self._in_turn(room, self.step, context) if self.turn else context.fetch_showing(room, self.step, self.card)
        )
        return room.with_wall(blanked=False).changed(showing=showing)

    def _in_turn(self, room: Room, step: int, context: Context) -> Showing | None:
        """Return the first, next or previous shared card to show, or None after the last."""
        cards, shown = context.shared_cards(step), room.progress.showing
        if not cards:
            raise Refusal("not_allowed", "No writer has let the group see their answer to this question.")
        if self.turn == "first":
            place = 0
        elif shown and shown.card in cards:
            place = max(0, cards.index(shown.card) + (1 if self.turn == "next" else -1))
        else:
            raise Refusal("stale", "That reflection was already taken down, so nothing was changed.")
        showing = context.fetch_showing(room, step, cards[place]) if place < len(cards) else None
        return showing and replace(showing, turn=(place + 1, len(cards)))


def _close(room: Room, steps: list[int], context: Context, *, erase: bool) -> Room:
    minimum, waiting = room.setup.minimum, context.count_waiting()
    too_few = [step for step in steps if 0 < waiting.get(step, 0) < minimum]
    if too_few and not erase:
        raise Refusal(
            "below_minimum",
            f"Fewer than {minimum} people have answered. Wait for more, or erase those answers unread.",
            steps=too_few,
        )
    closed = {step: "erased" if step in too_few else "released" for step in steps}
    return room.changed(questions={**room.progress.questions, **closed})
