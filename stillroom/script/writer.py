"""A script as text: in Stillroom's own form, which reads back to the same steps, or as a report for the terminal."""

from stillroom.script.pace import Pace
from stillroom.script.reading.masking import is_ssml
from stillroom.script.reading.reader import read
from stillroom.script.reading.text import ends_a_sentence
from stillroom.script.steps import Script, Step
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
        lines.append(f"{step.kind:<8} {' / '.join([step.text, *step.options]) if step.text else write_step(step)}")
    lines += [f"\nLine {warning.line}: {warning.message}" for warning in script.warnings]
    return "\n".join(lines)


def write_step(step: Step) -> str:
    match step.kind:
        case "say":
            return step.text if _reads_as_itself(step.text) else f"[say] {step.text}"
        case "silence":
            return f"[silence {_length(step)}]" if step.seconds else "[silence]"
        case "bell":
            return f"[bell x{step.strikes}]" if step.strikes > 1 else "[bell]"
        case "pairs":
            return f"[pairs {_length(step)}{' x3' * (step.speakers == 3)}] {step.text}"
        case _:
            return "\n".join([f"[{step.kind}] {step.text}", *(f"- {option}" for option in step.options)])


def _length(step: Step) -> str:
    ends = [seconds for seconds in (step.seconds, step.max_seconds) if seconds]
    if all(seconds % 60 == 0 for seconds in ends):
        return "-".join(f"{seconds / 60:g}" for seconds in ends) + " min"
    return "-".join(f"{seconds:.8g}" for seconds in ends) + "s"


def _reads_as_itself(words: str) -> bool:
    """Whatever stands around it: so nothing that could be taken for a heading, list item or timestamp."""
    if not ends_a_sentence(words) or not (words[0].isalpha() or words[0] in '"¿¡«') or is_ssml(words):
        return False
    return read(words).steps == [Step("say", words)]
