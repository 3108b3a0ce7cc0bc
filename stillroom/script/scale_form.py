"""A scale as the editor's form sends it."""

from typing import Self

from pydantic import Field, model_validator

from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.script.kinds.scale import Scale, ScaleItem, as_a_label
from stillroom.validation import Message, Phrase


class Statement(Message):
    text: Phrase
    reversed: bool = False


class ScaleForm(Message):
    text: Phrase
    low: int = Field(gt=-1000, lt=1000)
    high: int = Field(gt=-1000, lt=1000)
    labels: list[Phrase] = Field(max_length=bounds.SCALE_POINTS)
    items: list[Statement] = Field(max_length=bounds.SCALE_ITEMS)

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if not 0 < self.high - self.low < bounds.SCALE_POINTS:
            raise ValueError(_("A scale has 2 to %(most)s points, from low to high.", most=bounds.SCALE_POINTS))
        if any(len(label) > bounds.LABEL_CHARACTERS for label in self.labels):
            raise ValueError(
                _("To fit a phone, a label can have up to %(most)s characters.", most=bounds.LABEL_CHARACTERS)
            )
        return self

    @property
    def step(self) -> Scale:
        labels = tuple(map(as_a_label, self.labels))
        pasted = [(ScaleItem.from_line(item.text), item.reversed) for item in self.items]
        items = tuple(ScaleItem(item.text, item.reversed or is_ticked) for item, is_ticked in pasted)
        return Scale(self.text, low=self.low, high=self.high, labels=labels, items=items)
