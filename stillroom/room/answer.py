"""What one person sends to a question."""

from typing import Literal

from pydantic import Field

from stillroom.codes import digest
from stillroom.script.kinds.base import Content
from stillroom.validation import Index, Message, RandomHex, Text


class Receipt(Message):
    """Identifies an answer by a random value that only its sender's phone knows."""

    room_pass: Text = Field(alias="pass")
    step: Index
    receipt: RandomHex

    @property
    def key(self) -> str:
        # With the step mixed in, even a client that reuses a receipt leaves nothing to join on.
        return digest(f"{self.step}:{self.receipt.lower()}")


class Answer(Receipt):
    text: Text | None = None
    choice: Index | None = None
    share: Literal["facilitator", "group"] = "facilitator"

    @property
    def content(self) -> Content:
        return Content(self.text, self.choice, self.share)
