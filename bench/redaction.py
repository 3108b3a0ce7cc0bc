"""Recall and false hits of redaction on a model-labelled set.

Tune on redaction_tuning.json alone. The held-out set is for the figures, so its texts are never printed.
"""

import json
import re
import sys
from pathlib import Path

from participant.redaction.redact import redact

DATA = Path(__file__).with_name("data")


def is_gone(label: str, original: str, redacted: str) -> bool:
    """No part of it is left: a surname that survives is a miss."""
    rest = re.findall(r"\w+", original.replace(label, " "))
    left = re.findall(r"\w+", re.sub(r"\[\w+\]", " ", redacted))
    return all(left.count(part) <= rest.count(part) for part in re.findall(r"\w+", label))


def score(name: str, *, show_mistakes: bool = False) -> dict[str, list[bool]]:
    results: dict[str, list[bool]] = {}
    for case in json.loads((DATA / f"redaction_{name}.json").read_text(encoding="utf-8")):
        text, redacted = case["text"], redact(case["text"]).text
        group = "English" if case["language"] == "en" else "German, Spanish and French"
        checks = [("Contact details removed", is_gone(label, text, redacted)) for label in case["contacts"]]
        checks += [(f"Names removed, {group}", is_gone(label, text, redacted)) for label in case["names"]]
        for measure, right in checks or [("Clean texts left alone", redacted == text)]:
            results.setdefault(measure, []).append(right)
            if show_mistakes and not right:
                print(f"{measure}: {redacted}", file=sys.stderr)
    return results


def main() -> None:
    name = "tuning" if "tuning" in sys.argv else "held_out"
    print("| Measure | Result |\n|---|---|")
    for measure, results in sorted(score(name, show_mistakes=name == "tuning").items()):
        print(f"| {measure} | {sum(results)} of {len(results)} ({sum(results) / len(results):.1%}) |")


if __name__ == "__main__":
    main()
