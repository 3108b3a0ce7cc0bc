"""A script as text: in Stillroom's own form, which reads back to the same steps, or as a report for the terminal."""

from stillroom.script.kinds import Say, Step
from stillroom.script.pace import Pace
from stillroom.script.reading.masking import is_ssml
from stillroom.script.reading.reader import read
from stillroom.script.reading.text import ends_a_sentence
from stillroom.script.script import Script
from stillroom.wording import about, counted


def write_script(script: Script) -> str:
    blocks = [f"# {script.title}"]
    if script.credit:
        blocks.append(f"Credit: {script.credit}")
    section = ""
    for step in script.steps:
        if step.section != section:
            section = step.section
            blocks.append(f"## {section}")
        blocks += [f"> {note}" for note in step.note.splitlines()]
        blocks.append(write_step(step))
    return "\n\n".join(blocks) + "\n"


def report(script: Script) -> str:
    lines = [script.title, f"{counted(len(script.steps), 'step')}, about {about(Pace().total(script.steps))}", ""]
    section = ""
    for step in script.steps:
        if step.section != section:
            section = step.section
            lines.append(f"section  {section}")
        lines += [f"note     {note}" for note in step.note.splitlines()]
        lines.append(f"{step.kind:<8} {' / '.join([step.text, *step.choices]) if step.text else write_step(step)}")
    lines += [f"\nLine {warning.line}: {warning.message}" for warning in script.warnings]
    return "\n".join(lines)


def write_step(step: Step) -> str:
    """Speech needs its bracket only where it could be read as something else."""
    return step.text if isinstance(step, Say) and _reads_as_itself(step.text) else step.own_form()


def _reads_as_itself(words: str) -> bool:
    """Whatever stands around it: so nothing that could be taken for a heading, list item or timestamp."""
    if not ends_a_sentence(words) or not (words[0].isalpha() or words[0] in '"¿¡«') or is_ssml(words):
        return False
    return read(words).steps == [Say(words)]
