"""A class as the editor's table holds it, and the text that is saved for it."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.script.kinds import Activity, Recess, Say, Silence
from stillroom.script.reading.reader import read
from stillroom.script.writer import write_step
from stillroom.validation import Message, Text
from stillroom.wording import shortened

TIME_OF_DAY = r"^(([01]\d|2[0-3]):[0-5]\d)?$"


class PlanLine(Message):
    text: Text
    shown: bool = False  # Otherwise it is a note, which only the teacher sees.
    cue: Text = ""  # A picture, a question or another step, in Stillroom's own form. `text` then describes it.
    needs: Text = ""  # The name of the picture that is missing here.


class PlanPart(Message):
    name: Text
    kind: Literal["activity", "recess", "silence", "practice", "steps"] = "activity"
    minutes: float | None = Field(None, gt=0, le=100_000)
    words: Text = ""  # The practice's title, or what screens show if that is not the name.
    lines: list[PlanLine] = Field([], max_length=bounds.SCRIPT_LINES)
    at: int = 0  # Where it stands in her text.


class Plan(Message):
    title: Text = ""
    starts: str = Field("", pattern=TIME_OF_DAY)
    opening: list[PlanLine] = Field([], max_length=bounds.SCRIPT_LINES)
    parts: list[PlanPart] = Field(max_length=bounds.STEPS)
    kept: list[Text] = Field([])  # Lines that the table does not show, such as the credit and what was left out.
    # What her own text says, against which the parts are checked.
    ends: str = Field("", pattern=TIME_OF_DAY)
    total_minutes: float | None = None


def as_class(plan: Plan) -> str:
    left_out = [line for line in plan.kept if line.startswith("[left out:")]
    blocks = [f"# {_on_a_line(plan.title)}" if plan.title.strip() else ""]
    blocks += [line for line in plan.kept if line not in left_out]
    blocks += [f"[starts {plan.starts}]" if plan.starts else "", *_blocks("", plan.opening)]
    for number, part in enumerate(plan.parts, start=1):
        name = _on_a_line(part.name) or str(_("Part %(number)s", number=number))
        blocks += [f"## {name}", *_blocks(_first_step(part, name), part.lines)]
    return "\n\n".join(filter(None, [*blocks, *left_out])) + "\n"


def _first_step(part: PlanPart, name: str) -> str:
    seconds, words = part.minutes and round(part.minutes * 60, 3), "\n".join(_lines_in(part.words))
    if part.kind == "practice":
        return f"[practice] {_on_a_line(words) or name}"
    if part.kind == "steps":
        return ""
    if part.kind == "silence":
        return write_step(Silence(seconds=seconds))
    if part.kind == "recess" and seconds:
        return write_step(Recess(words, seconds=seconds))
    return write_step(Activity(words or shortened(name, bounds.TITLE_CHARACTERS), seconds=seconds))


def _blocks(step: str, lines: list[PlanLine]) -> Iterator[str]:
    """In the table a note stands under the step that it is about. In the text it goes before it."""
    for line in lines:
        if line.cue or (line.shown and line.text.strip()):
            yield step
            step = line.cue or _as_speech(line.text)
        else:
            yield from (f"> {words}" for words in map(_as_a_note, line.text.splitlines()) if words)
    yield step


def _as_a_note(words: str) -> str:
    return _on_a_line(words).rstrip("< ")  # "> Pause <" is a cue.


def _as_speech(words: str) -> str:
    """As she wrote it, so that its pauses count, unless it would be taken for a heading or a note."""
    words = "\\\n".join(_lines_in(words))
    pieces = read(f"# Title\n\nBefore.\n\n{words}\n\nAfter.").pieces[2:-1]
    is_played = any(piece.steps for piece in pieces) and all(piece.role in ("step", "note") for piece in pieces)
    return words if is_played and words[-1] in ".!?…)]" else write_step(Say(words.replace("\\\n", "\n")))


def _lines_in(words: str) -> list[str]:
    return [_on_a_line(line) for line in words.splitlines() if line.strip()]


def _on_a_line(words: str) -> str:
    return " ".join(words.split())
