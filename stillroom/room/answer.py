"""What one person sends to a question."""

from typing import Literal

from pydantic import Field

from stillroom.codes import digest
from stillroom.refusal import Refusal
from stillroom.script.steps import Step
from stillroom.validation import Index, Message, RandomHex, Text

Content = tuple[str | None, int | None, str | None]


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

    def content_for(self, question: Step) -> Content:
        """The text, choice and share to store, if this is the kind of answer that the question takes."""
        if question.kind == "poll":
            if self.text is not None or self.choice is None or self.choice >= len(question.options):
                last = len(question.options) - 1
                raise Refusal("bad_request", f"choice: This poll takes a choice from 0 to {last}, and no text.")
            return None, self.choice, None
        if self.choice is not None or self.text is None or not self.text.strip():
            raise Refusal("bad_request", "text: This question takes some words, and no choice.")
        return self.text, None, self.share
