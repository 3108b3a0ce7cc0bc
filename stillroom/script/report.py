"""How a script was read, for the terminal."""

from stillroom.formats import about, counted
from stillroom.script.steps import Script
from stillroom.script.writer import write_step
from stillroom.timing import Pace


def report(script: Script) -> str:
    lines = [script.title, f"{counted(len(script.steps), 'step')}, about {about(Pace().total(script.steps))}", ""]
    section = ""
    for step in script.steps:
        if step.section != section:
            section = step.section
            lines.append(f"section  {section}")
        lines += [f"note     {note}" for note in step.note.splitlines()]
        lines.append(f"{step.kind:<8} {' / '.join([step.text, *step.options]) if step.text else write_step(step)}")
    lines += [f"\nLine {warning.line}: {warning.message}" for warning in script.warnings]
    return "\n".join(lines)
