"""Commands that close a question, end the room, or show released answers to the group."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from typing import Literal, Self, final

from pydantic import model_validator

from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.commands.base import BaseCommand, Context, existing_step
from stillroom.room.progress import Showing, Turning
from stillroom.room.state import Room
from stillroom.validation import Index, Text


@final
class Close(BaseCommand):
    do: Literal["close"] = "close"
    step: Index
    erase: bool = False

    def rule(self, room: Room, context: Context) -> Room:
        if room.question_state(existing_step(room, self.step)) != "open":
            raise Refusal("not_open", _("That step is not an open question."))
        return _close(room, [self.step], context, erase=self.erase)


@final
class End(BaseCommand):
    do: Literal["end"] = "end"
    erase: bool = False

    def rule(self, room: Room, context: Context) -> Room:
        room = _close(room, room.questions_that_are("open"), context, erase=self.erase)
        room = room.changed(showing=None, turning=None, held_to_show=False, skipped_from=None, dimmed=False, wifi=None)
        return room.changed(state="ended", anchor=None, held_at=None, detours=())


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
            raise ValueError(_("%(command)s needs a step.", command=self.do))
        return self

    def rule(self, room: Room, context: Context) -> Room:
        if not self.on or self.step is None:
            return room.changed(turning=None).without_showing(context.now)
        if room.question_state(self.step) != "released":
            raise Refusal("not_now", _("Only a question that has been closed and released can be shown."))
        # Hold a script that would otherwise move on or ring while the group is looking at this.
        if room.progress.state == "running" and (len(list(room.schedule())) > 1 or room.finishes_at):
            room = room.changed(state="held", held_at=context.now, held_to_show=True)
        showing = (
            self._in_turn(room, self.step, context) if self.turn else context.fetch_showing(room, self.step, self.card)
        )
        turning = Turning(step=self.step, card=showing.card) if self.turn and showing and showing.card else None
        room = room.with_wall(blanked=False).changed(showing=showing, turning=turning)
        return room if showing else room.without_showing(context.now)

    def _in_turn(self, room: Room, step: int, context: Context) -> Showing | None:
        """Return the reflection to show, or None after the last. The one shown before may have gone since."""
        cards, shown = context.shared_cards(step), room.progress.showing
        last = room.progress.turning or shown
        if self.turn == "first" and not cards:
            raise Refusal("not_allowed", _("No writer has let the group see their answer to this question."))
        if self.turn == "first":
            place = 0
        elif last and last.step == step and last.card:
            place = bisect_right(cards, last.card) if self.turn == "next" else max(0, bisect_left(cards, last.card) - 1)
        else:
            raise Refusal("stale", _("That reflection was already taken down, so nothing was changed."))
        showing = context.fetch_showing(room, step, cards[place]) if place < len(cards) else None
        return showing and replace(showing, turn=(place + 1, len(cards)))


def _close(room: Room, steps: list[int], context: Context, *, erase: bool) -> Room:
    too_few = room.with_too_few_answers(steps, context.count_waiting())
    if too_few and not erase:
        raise Refusal(
            "below_minimum",
            _(
                "Fewer than %(minimum)s people have answered. Wait for more, or erase those answers unread.",
                minimum=room.setup.minimum,
            ),
            steps=too_few,
        )
    closed = {step: "erased" if step in too_few else "released" for step in steps}
    return room.changed(questions={**room.progress.questions, **closed})
