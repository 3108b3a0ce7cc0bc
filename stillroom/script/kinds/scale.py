"""A rating, or with a list of items, a questionnaire. The phone works out the score, and sends nothing else."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from math import floor
from typing import Literal, Self, final

from stillroom import bounds
from stillroom.codes import digest
from stillroom.language.translatable import Translatable, _, ngettext, pgettext
from stillroom.refusal import Refusal
from stillroom.script.kinds.base import BaseQuestion, Content, StepJson, Written, joined
from stillroom.script.pace import Length, Pace

_USUAL = (1, 5)
_RANGE = re.compile(r"[: ]*([-−+]?\d{1,3}) ?(?:[-–—]+|\.\.+|to|bis|a|à) ?([-−+]?\d{1,3})(?![.,]?\d)[,: ]*", re.I)
_REVERSED = re.compile(
    r" *[(\[] ?(?:r|rev\.?|reversed?(?:[- ](?:scored|coded))?|umgekehrt|invertiert|invertid[oa]|inversée?) ?[)\]]\.?$",
    re.IGNORECASE,
)
# These would end the bracket, or divide one label in two.
_HARMLESS = str.maketrans({"[": "(", "]": ")", "/": "∕", "\\": "∖"})


@dataclass(frozen=True)
class ScaleItem:
    text: str
    reversed: bool

    @classmethod
    def from_line(cls, line: str) -> Self:
        text = _REVERSED.sub("", line) or line
        return cls(text, text != line)

    @property
    def line(self) -> str:
        return self.text + " (reversed)" * self.reversed

    @property
    def on_a_page(self) -> Translatable | str:
        return _("%(statement)s (reversed)", statement=self.text) if self.reversed else self.text


@final
@dataclass(frozen=True, kw_only=True)
class Scale(BaseQuestion):
    kind: Literal["scale"] = "scale"
    low: int
    high: int
    labels: tuple[str, ...]  # Spread evenly over the points, from one end to the other.
    items: tuple[ScaleItem, ...]

    button = pgettext("kind of step", "scale")
    button_in_full = _("Add scale")
    # A range or labels, so that "[scale back the effort]" stays a direction.
    details = r"(?:[: ]+[-−+]?\d[^\[\]\\]{0,600}|[: ][^\[\]\\/]{1,100}/[^\[\]\\]{1,500})?"
    shortest_list = 1

    @classmethod
    def from_own_form(cls, written: Written) -> tuple[Self, Translatable | None]:
        low, high, rest, about_range = _range_in(written.details)
        labels, about_labels = _labels_in(rest, high - low)
        items = tuple(map(ScaleItem.from_line, written.items[: bounds.SCALE_ITEMS]))
        remarks = [*about_range, *about_labels]
        if len(written.items) > len(items):
            remarks.append(
                _("A scale can have up to %(most)s statements. The rest will not be asked.", most=bounds.SCALE_ITEMS)
            )
        if not written.words:
            remarks.append(_("After the bracket, say what people should rate."))
        words = written.words or " – ".join(labels[:1] + labels[-1:] or (str(low), str(high)))
        return cls(words, low=low, high=high, labels=labels, items=items), joined(" ", *remarks) if remarks else None

    @classmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        ends = (pgettext("end of a scale", "Not at all"), pgettext("end of a scale", "Completely"))
        return cls(words, low=_USUAL[0], high=_USUAL[1], labels=tuple(as_a_label(str(end)) for end in ends), items=())

    @classmethod
    def needs_words(cls, details: str) -> bool:
        return not _RANGE.match(details)

    def own_form(self) -> str:
        details = f"{self.low}{' to ' if self.low < 0 else '-'}{self.high} {' / '.join(self.labels)}".rstrip()
        return f"[scale {details}] {self.text}" + "".join(f"\n- {line}" for line in self.listed)

    def planned(self, pace: Pace) -> int:
        return 15_000 + 8_000 * len(self.items)

    @property
    def name(self) -> Translatable:
        if not self.items:
            return pgettext("kind of step", "Scale")
        return ngettext("Questionnaire of %(num)s statement", "Questionnaire of %(num)s statements", len(self.items))

    @property
    def label(self) -> Translatable:
        return joined(" · ", self.name, self.ends)

    @property
    def points(self) -> list[tuple[int, str]]:
        """Each number, and its label if it has one."""
        apart = (self.high - self.low) // max(len(self.labels) - 1, 1)
        named = dict(zip(range(self.low, self.high + 1, apart), self.labels, strict=False))
        return [(point, named.get(point, "")) for point in range(self.low, self.high + 1)]

    @property
    def ends(self) -> Translatable:
        points = [f"{point} ({label})" if label else str(point) for point, label in self.points]
        return pgettext("ends of a scale", "%(low)s to %(high)s", low=points[0], high=points[-1])

    @property
    def choices(self) -> tuple[str, ...]:
        return () if self.items else tuple(f"{point} {label}".rstrip() for point, label in self.points)

    @property
    def listed(self) -> tuple[str, ...]:
        return tuple(item.line for item in self.items)

    @property
    def listed_on_a_page(self) -> tuple[Translatable | str, ...]:
        return tuple(item.on_a_page for item in self.items)

    @property
    def measure(self) -> str:
        """The same for scales whose scores can be compared: those with the same words, range and items."""
        lines = (" ".join(line.casefold().split()).rstrip(" .:?…") for line in (self.text, *self.listed))
        return digest("\n".join([f"{self.low} {self.high}", *lines]))[:16]

    def spread(self, scores: Iterable[float]) -> list[int]:
        """How many scores lie nearest to each point."""
        nearest = [floor(score + 0.5) for score in scores]
        return [nearest.count(point) for point, _ in self.points]

    def totals(self, answers: Iterable[Content]) -> list[int]:
        return [] if self.items else self.spread(answer.score for answer in answers if answer.score is not None)

    def accept(self, sent: Content) -> Content:
        is_in_range = sent.score is not None and self.low <= sent.score <= self.high
        if not is_in_range or sent.text is not None or sent.choice is not None:
            message = _("This scale takes a score from %(low)s to %(high)s, alone.", low=self.low, high=self.high)
            raise Refusal("bad_request", message, field="score")
        return Content(score=sent.score)

    def accept_change(self, change: float) -> float:
        most = self.high - self.low
        if not -most <= change <= most:
            message = _("This scale takes a change from %(least)s to %(most)s.", least=-most, most=most)
            raise Refusal("bad_request", message, field="change")
        return change

    def at_home(self) -> None:
        return None

    def as_json(self) -> StepJson:
        items = [dict(vars(item)) for item in self.items]
        return {**super().as_json(), "low": self.low, "high": self.high, "labels": list(self.labels), "items": items}


def as_a_label(words: str) -> str:
    return words.translate(_HARMLESS)


def _range_in(details: str) -> tuple[int, int, str, list[Translatable]]:
    """Its ends, what follows them, and anything to tell the teacher."""
    found = _RANGE.match(details)
    if not found and not re.match(r"[: ]*[-−+]?\d", details):
        return *_USUAL, details.strip(": "), []
    low, high = (int(end.replace("−", "-")) for end in found.groups()) if found else (0, 0)
    rest = details[found.end() :] if found else details.lstrip(":-−+0123456789., ")
    if 0 < high - low < bounds.SCALE_POINTS:
        return low, high, rest, []
    low, high = (low, low + bounds.SCALE_POINTS - 1) if high > low else _USUAL
    advice = _(
        "A scale has 2 to %(most)s points, from low to high, like %(example)s.",
        most=bounds.SCALE_POINTS,
        example="[scale 0-10]",
    )
    return low, high, rest, [advice, _("For now this one runs from %(low)s to %(high)s.", low=low, high=high)]


def _labels_in(written: str, steps: int) -> tuple[tuple[str, ...], list[Translatable]]:
    labels = tuple(filter(None, map(str.strip, written.split(" / " if " / " in written else "/"))))
    if not labels or (len(labels) > 1 and steps % (len(labels) - 1) == 0):
        return labels, []
    advice = _("Give a label for both ends, or for every point, with a slash between them.")
    return ((labels[0], labels[-1]), [advice, _("For now the ends alone have one.")]) if labels[1:] else ((), [advice])
