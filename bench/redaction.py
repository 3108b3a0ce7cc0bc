"""Recall, false hits and speed of redaction: python -m bench.redaction [CORPORA] [--tuning]

Tune with --tuning alone. The held-out sets are for the figures, so their texts are never printed.
"""

import argparse
import json
import re
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import median
from string import ascii_lowercase

from participant.redaction.redact import prepare_redaction, redact
from stillroom.bounds import HIDDEN_WORDS, REFLECTION_CHARACTERS
from tools.names import corpora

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


def names_gone(posts: list[corpora.Post]) -> list[bool]:
    results = []
    for post in posts:
        redacted, rest = redact(post.text).text, post.text
        for start, end in reversed(post.names):
            rest = f"{rest[:start]} {rest[end:]}"
        left, others = re.findall(r"\w+", re.sub(r"\[\w+\]", " ", redacted)), re.findall(r"\w+", rest)
        names = (re.findall(r"\w+", post.text[start:end]) for start, end in post.names)
        results += [all(left.count(word) <= others.count(word) for word in name) for name in names if name]
    return results


def score_posts(folder: Path, part: corpora.Part) -> dict[str, list[bool]]:
    results: dict[str, list[bool]] = {}
    for case in ("as written", "in lower case"):
        together = []
        for corpus in corpora.LABELLED:
            posts = corpora.labelled_posts(folder, corpus, part)
            gone = names_gone(posts if case == "as written" else [post.lowered() for post in posts])
            results[f"Names removed {case}, {corpus}"] = gone
            together += gone
        results[f"Names removed {case}, both"] = together
    clean = corpora.clean_comments(folder, part)
    results["Clean texts touched, GoEmotions"] = [redact(text).text != text for text in clean]
    results["The same in lower case"] = [redact(text).text != text for text in map(str.lower, clean)]
    return results


def hard_texts() -> dict[str, str]:
    random = Random(0)

    def made_up(letters: int) -> list[str]:
        return ["".join(random.choices(ascii_lowercase, k=letters)) for _ in range(REFLECTION_CHARACTERS)]

    pieces = {
        "Made-up words": " ".join(made_up(7)).title(),
        "Made-up words of two letters": ",".join(made_up(2)).title(),
        "Initials": ".".join(made_up(1)).upper(),
        "Names": "Anna van Berg, ",
        "One word": "a",
        "Digits": "1",
        "Long numbers": "".join(f"{random.randrange(10**7, 2 * 10**7)}," for _ in range(600)),
        "Near addresses": "a.b-c@ in.out/in ",
        "Punctuation": ".-'(@/",
        "Accents": "\u0301\u0316",
    }
    return {name: (piece * REFLECTION_CHARACTERS)[:REFLECTION_CHARACTERS] for name, piece in pieces.items()}


def milliseconds(text: str, hide: Sequence[str] = ()) -> float:
    times = []
    for _ in range(9):
        start = time.perf_counter()
        redact(text, hide=hide)
        times.append(time.perf_counter() - start)
    return median(times) * 1000


def print_scores(heading: str, scores: dict[str, list[bool]]) -> None:
    print(f"| {heading} | Result |\n|---|---|")
    for measure, results in scores.items():
        print(f"| {measure} | {sum(results):,} of {len(results):,} ({sum(results) / len(results):.1%}) |")
    print()


def print_times() -> None:
    print("| Text | 500 characters | 5,000 characters | Ratio |\n|---|---|---|---|")
    hardest = {name: (text, list[str]()) for name, text in hard_texts().items()}
    hardest["With 200 long phrases to hide"] = "a " * 2500, ["a " * (50 + extra) for extra in range(HIDDEN_WORDS)]
    for name, (text, hide) in hardest.items():
        short, long = milliseconds(text[:500], hide), milliseconds(text, hide)
        print(f"| {name} | {short:.2f} ms | {long:.1f} ms | {long / short:.1f} |")
    cases = json.loads((DATA / "redaction_tuning.json").read_text(encoding="utf-8"))
    print(f"\nThe median reflection takes {median(milliseconds(case['text']) for case in cases):.2f} ms.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="?", help="the folder of public posts; see docs/names.md")
    parser.add_argument("--tuning", action="store_true")
    arguments = parser.parse_args()
    part: corpora.Part = "tuning" if arguments.tuning else "held_out"
    prepare_redaction()
    if arguments.corpora:
        print_scores("Public posts", score_posts(arguments.corpora, part))
    print_scores("Model-written reflections", dict(sorted(score(part, show_mistakes=arguments.tuning).items())))
    print_times()


if __name__ == "__main__":
    main()
