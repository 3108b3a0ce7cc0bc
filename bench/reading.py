"""Does reading time grow in line with a script's length, whatever is in it?"""

import time
from contextlib import suppress

from stillroom.refusal import Refusal
from stillroom.script.reading.reader import read_script

REPEATED = {
    "prose": "Let the shoulders drop, and rest here for a while. ",
    "opening brackets": "(",
    "asides": "(a)",
    "unknown brackets": "[a]",
    "near cues, each different": "(s zz {})",
    "emphasis": "*a* ",
    "headings": "Some words {}:\n",
    "SSML": '<break time="0s"/>',
    "combining marks": "\u0301\u0323",
}


def seconds_to_read(unit: str, size: int) -> float:
    text = "".join(unit.format(number) for number in range(size // len(unit))).encode()[:size].decode(errors="ignore")
    started = time.perf_counter()
    with suppress(Refusal):
        read_script(text)
    return time.perf_counter() - started


def main() -> None:
    print("| Text | 100 kB | 1 MB | Ratio |\n|---|---|---|---|")
    for name, unit in REPEATED.items():
        small, large = seconds_to_read(unit, 100_000), seconds_to_read(unit, 1_000_000)
        print(f"| {name} | {small:.2f} s | {large:.2f} s | {large / small:.1f} |")


if __name__ == "__main__":
    main()
