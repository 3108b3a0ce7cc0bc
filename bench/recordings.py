"""Making recordings and sending them, while a room is live."""

import os
import re
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

import requests

from bench.harness import resident_kb, stillroom
from bench.pressing import presses
from stillroom import bounds
from stillroom.media.sound.outline import take_key
from tests.support.sound import a_take
from tests.support.sound_files import encoded
from tests.support.wire import Wire
from tests.support.workshop import BEARER, KEY

PHONES = 40
WORDS = (
    "Let the breath come and go as it likes, and notice where you feel it most clearly today. "
    "If the mind has wandered off into a plan or a memory, see where it went, and bring it gently back. "
    "There is nothing to get right here, and nowhere else that you need to be."
)
SHORTER = (
    "Let the breath come and go as it likes, wherever you feel it. "
    "If the mind has wandered off into a plan or a memory, bring it gently back. "
    "There is nothing to get right here, and nowhere else to be."
)
FEELINGS = "sensing softening easing resting warming noticing loosening relaxing feeling releasing calming soothing"
PARTS = [
    "toes",
    "feet",
    "knees",
    "hips",
    "belly",
    "back",
    "chest",
    "hands",
    "arms",
    "neck",
    "jaw",
    "eyes",
    "brow",
    "ribs",
    "face",
]
REPEATS = 3


def practice(minutes: int) -> str:
    """About a third of it is speech."""
    return f"{WORDS}\n\n[silence 43 s]\n\n" * minutes + "[bell x3]"


def never_repeating(minutes: int) -> str:
    """As much speech, with no sentence twice, since the built-in voice speaks each only once."""
    endings = (
        f", {how}{feeling} the {part}." for how, feeling, part in product(("", "just "), FEELINGS.split(), PARTS)
    )
    return re.sub(r"\.", lambda _stop: next(endings), practice(minutes).replace(WORDS, SHORTER))


def workers_of(process_id: int) -> set[int]:
    listed = subprocess.run(["ps", "-o", "pid=", "--ppid", str(process_id)], capture_output=True, check=False)
    return set(map(int, listed.stdout.split()))


def make(url: str, voice: str, process_id: int) -> int:
    """Returns the most memory that its worker held, in kB."""
    others, most = workers_of(process_id), 0
    status = requests.post(url, json={"voice": voice}, headers=BEARER, timeout=60).json()
    while status["state"] != "idle":
        assert status["state"] != "failed", status
        time.sleep(0.5)
        most = max([most, *map(resident_kb, workers_of(process_id) - others)])
        status = requests.get(url, headers=BEARER, timeout=60).json()
    return most


def download_together(url: str) -> None:
    def download(_phone: int) -> None:
        with requests.get(url, stream=True, timeout=300) as reply:
            assert sum(map(len, reply.iter_content(1 << 20))) == int(reply.headers["Content-Length"]) > bounds.MEGABYTE

    with ThreadPoolExecutor(PHONES) as phones:
        list(phones.map(download, range(PHONES)))


def upload_the_largest(url: str, format: str, codec: str) -> None:
    part = encoded(format, codec, seconds=10, layouts=["stereo"])
    if format == "wav":  # With no stated length, its sound goes on to the end of the file.
        part = part.replace(part[part.index(b"data") :][:8], b"data\xff\xff\xff\xff")
    content = part * (bounds.RECORDING_BYTES // len(part))
    requests.put(url, data=content, headers=BEARER, timeout=300).raise_for_status()


def processor_seconds(process_id: int) -> float:
    """Return what a server has used, with the workers that have ended. Other programs hardly change it."""
    fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def make_and_remake() -> str:
    """Return a row of the table, from a server that has spoken nothing yet."""
    with stillroom() as server:
        text, taken = never_repeating(20), []
        api = f"/api/scripts/{server.save(text)}"
        for version, edited in enumerate([text, text.replace(".", ". Let the next breath be a little longer.", 1)], 1):
            server.call(api, {"text": edited, "version": version}, "PUT")
            started, used = time.perf_counter(), processor_seconds(server.process.pid)
            make(f"{server.url}{api}/making", "built_in", server.process.pid)
            taken.append((time.perf_counter() - started, processor_seconds(server.process.pid) - used))
    cells = (f"{first:.1f} s | {again:.1f} s | {again / first:.2f}" for first, again in zip(*taken, strict=True))
    return f"| {' | '.join(cells)} |"


def remaking() -> None:
    print("| First time | Again | Ratio | Processor, first time | Again | Ratio |\n|---|---|---|---|---|---|")
    for _ in range(REPEATS):
        print(make_and_remake(), flush=True)


def beside_a_live_room() -> None:
    with stillroom() as server, ProcessPoolExecutor(1) as elsewhere:
        scripts = {minutes: server.save(practice(minutes)) for minutes in (20, 120)}
        api = {minutes: f"/api/scripts/{script}" for minutes, script in scripts.items()}
        for path in api.values():
            server.send("PUT", f"{path}/takes/{take_key(WORDS)}", a_take(17)).raise_for_status()
        download = f"{server.url}/r/{server.open_saved(scripts[20]).code}/take-home.mp3"
        live = server.open("One.\n\nTwo.").start()
        with Wire(server.url, "/console", {"room": live.id, "key": KEY}) as console:
            usual = median(presses(console, lambda times: len(times) > 100))

            def measure(name: str, work: Callable[..., Any], *arguments: object) -> None:
                started, job = time.perf_counter(), elsewhere.submit(work, *arguments)
                times = sorted(presses(console, lambda times: bool(times) and job.done()))
                took, memory = time.perf_counter() - started, f"{kb / 1000:.0f} MB" if (kb := job.result()) else ""
                delays = [f"{(times[at] - usual) * 1000:.0f} ms" for at in (len(times) * 99 // 100, -1)]
                print(f"| {name} | {took:.1f} s | {memory} | {' | '.join(delays)} |", flush=True)

            print(f"A Next usually takes {usual * 1000:.0f} ms.\n")
            print("| Work | It takes | Worker's memory | Delay to a Next, 99th percentile | Longest |")
            print("|---|---|---|---|---|")
            measure("Nothing, for comparison", time.sleep, 240)
            for minutes, path in api.items():
                measure(
                    f"{minutes} minutes, from her takes", make, f"{server.url}{path}/making", "own", server.process.pid
                )
            for minutes in scripts:
                path = f"{server.url}/api/scripts/{server.save(never_repeating(minutes))}"
                measure(
                    f"{minutes} minutes, from the built-in voice",
                    make,
                    f"{path}/making",
                    "built_in",
                    server.process.pid,
                )
                requests.delete(
                    f"{path}/recording", headers=BEARER, timeout=60
                )  # Or the next would reuse its sentences.
            measure(f"{PHONES} phones download 20 minutes", download_together, download)
            recording = f"{server.url}{api[20]}/recording"
            measure("Uploading 100 MB of WAV", upload_the_largest, recording, "wav", "pcm_s16le")
            measure("Uploading 100 MB of MP3", upload_the_largest, recording, "mp3", "mp3")
            measure(f"{PHONES} phones download that", download_together, download)


if __name__ == "__main__":
    beside_a_live_room()
    print()
    remaking()
