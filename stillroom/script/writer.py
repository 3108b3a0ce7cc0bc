"""A script as text: in Stillroom's own form, which reads back to the same steps, or as a report for the terminal."""

from dataclasses import replace

from stillroom.language.translatable import ngettext
from stillroom.script.kinds import Say, Step
from stillroom.script.pace import Pace, PaceName
from stillroom.script.reading.line_breaks import ends_in_a_colon
from stillroom.script.reading.masking import is_ssml
from stillroom.script.reading.reader import read
from stillroom.script.reading.text import ends_a_sentence
from stillroom.script.script import Script
from stillroom.wording import about


def write_script(script: Script) -> str:
    blocks = [f"# {script.title}"]
    if script.credit:
        blocks.append(f"Credit: {script.credit}")
    if script.about:
        blocks.append(f"[about] {script.about}")
    if script.starts:
        blocks.append(f"[starts {script.starts}]")
    section, pace = "", None
    for step in script.steps:
        if step.section != section:
            section = step.section
            blocks.append(f"## {section}")
        if step.pace != pace:
            pace = step.pace
            blocks.append(write_pace(pace))
        blocks += [f"> {note}" for note in step.note.splitlines()]
        blocks.append(write_step(step))
    return "\n\n".join(blocks) + "\n"


def report(script: Script) -> str:
    steps = ngettext("%(num)s step", "%(num)s steps", len(script.steps))
    lines = [script.title, f"{steps}, about {about(Pace().total(script.steps))}", ""]
    if script.credit:
        lines.append(f"credit   {script.credit}")
    if script.starts:
        lines.append(f"starts   {script.starts}")
    section = ""
    for step in script.steps:
        if step.section != section:
            section = step.section
            lines.append(f"section  {section}")
        lines += [f"note     {note}" for note in step.note.splitlines()]
        words = " / ".join([step.text, *step.listed]) if step.text else write_step(step)
        words = write_step(step) if step.is_time_box or step.kind == "scale" else words
        lines.append(f"{step.kind:<8} {words}".replace("\n", "\n" + " " * 9))
    lines += [f"\nLine {warning.line}: {warning.message}" for warning in script.warnings]
    return "\n".join(lines)


def write_pace(pace: PaceName | None) -> str:
    return f"[pace {pace or 'room'}]"


def write_step(step: Step) -> str:
    """Speech needs its bracket only where it could be read as something else."""
    written = step.text.replace("\n", "\\\n")
    if not isinstance(step, Say):
        return replace(step, text=written).own_form()
    return written if _reads_as_itself(written, step.text) else f"[say] {written}".replace("\n", "\n[say] ")


def _reads_as_itself(written: str, words: str) -> bool:
    """Whatever stands around it: so nothing that could be taken for a heading, list item or timestamp."""
    lines = words.split("\n")
    if not (len(lines) > 1 or ends_a_sentence(words)) or is_ssml(words) or ends_in_a_colon(words):
        return False
    return all(line[:1].isalpha() or line[:1] in '"¿¡«' for line in lines) and read(written).steps == [Say(words)]
