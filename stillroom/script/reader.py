"""Read a script's text into steps."""

import re
from dataclasses import replace

from stillroom import limits
from stillroom.refusal import Refusal
from stillroom.script.steps import Script, ScriptWarning, Step

_SILENCE = re.compile(r"\[silence(?: (\d{1,4})(?:-(\d{1,4}))? ?(s|min))?\]")
_BELL = re.compile(r"\[bell(?: x([1-9]))?\]")
_ASK = re.compile(r"\[(reflect|poll|journal)\] *(.+)")


def read_script(text: str) -> Script:
    if len(text.encode()) > limits.SCRIPT_BYTES:
        raise Refusal("too_large", "A script can be up to 1 MB of text. Split this one into parts.")
    title = credit = section = note = ""
    steps: list[Step] = []
    warnings: list[ScriptWarning] = []
    in_paragraph = False
    for number, line in enumerate(map(str.strip, text.lstrip("\ufeff").splitlines()), start=1):
        continues, in_paragraph = in_paragraph, False
        if not line:
            continue
        if line.startswith("# ") and not title:
            title = line[2:]
        elif line.startswith("#"):
            section = line.lstrip("# ")
        elif line.startswith("Credit:") and not steps:
            credit = line.removeprefix("Credit:").strip()
        elif line.startswith(">"):
            note = f"{note} {line[1:].strip()}".strip()
        elif line.startswith("- ") and steps and steps[-1].kind == "poll":
            steps[-1] = replace(steps[-1], options=(*steps[-1].options, line[2:]))
        else:
            step = _cue(line) or Step("say", line)
            in_paragraph = step.kind == "say"
            if in_paragraph and "[" in line:
                warnings.append(ScriptWarning(number, "This bracket is not a cue, so it will be shown."))
            if in_paragraph and continues:
                steps[-1] = replace(steps[-1], text=f"{steps[-1].text} {line}")
            else:
                steps.append(replace(step, note=note, section=section))
                note = ""
        if len(steps) > limits.STEPS:
            raise Refusal("too_large", "A script can have up to 2,000 steps. Split this one into parts.")
    if not steps:
        raise Refusal("bad_script", "This script has no words to say yet. Type or paste some.")
    return Script(title or "Untitled practice", tuple(steps), credit, tuple(warnings))


def _cue(line: str) -> Step | None:
    if silence := _SILENCE.fullmatch(line):
        unit = 60 if silence[3] == "min" else 1
        least, most = (int(number) * unit if number else None for number in silence.group(1, 2))
        return Step("silence", seconds=least, max_seconds=most)
    if bell := _BELL.fullmatch(line):
        return Step("bell", strikes=int(bell[1] or 1))
    if ask := _ASK.fullmatch(line):
        return Step.from_json({"kind": ask[1], "text": ask[2]})
    return None
