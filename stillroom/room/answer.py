"""The answer that one participant sends to a question, and the receipt that identifies it."""

from typing import Literal, Self

from pydantic import Field, FiniteFloat, model_validator

from stillroom import bounds
from stillroom.codes import digest
from stillroom.language.translatable import _
from stillroom.room.state import Room
from stillroom.script.kinds import Scale
from stillroom.script.kinds.base import Content
from stillroom.validation import Index, Message, Phrase, RandomHex, Text


class Receipt(Message):
    """Identifies an answer by a random value that only its sender's phone knows."""

    room_pass: Text = Field(alias="pass")
    step: Index
    receipt: RandomHex

    def key_in(self, room: Room) -> str:
        """Return the answer's key in the store. It mixes in the step, so a reused receipt cannot link two answers."""
        if self.step < len(room.steps) and isinstance(room.steps[self.step], Scale):
            return self.digest_for("score")
        return digest(f"{self.step}:{self.receipt.lower()}")

    def digest_for(self, purpose: str) -> str:
        """Hash the receipt with a purpose, the step and the room, since the same scale is asked in other rooms too."""
        return digest(f"{purpose} {self.room_pass} {self.step}:{self.receipt.lower()}")


class Answer(Receipt):
    text: Text | None = None
    choice: Index | None = None
    share: Literal["facilitator", "group"] = "facilitator"
    score: FiniteFloat | None = None
    change: FiniteFloat | None = None
    hide: list[Phrase] = Field(default=[], max_length=bounds.HIDDEN_WORDS)

    @model_validator(mode="after")
    def _keeps_a_change_apart(self) -> Self:
        if self.change is not None and (self.text, self.choice, self.score) != (None, None, None):
            raise ValueError(_("Send a change alone, under a receipt of its own."))
        return self

    @property
    def content(self) -> Content:
        return Content(self.text, self.choice, self.share, self.score)
