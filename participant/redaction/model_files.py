"""The model on disk: two zip files of text, JSON and plain bytes."""

import json
import zipfile
from functools import cache
from pathlib import Path

from participant.redaction.lexicon import Lexicon
from participant.redaction.network import Weights

SHIPPED = Path(__file__).with_name("model")


@cache
def shipped_lexicon() -> Lexicon:
    return read_lexicon(SHIPPED)


def read_lexicon(folder: Path) -> Lexicon:
    with zipfile.ZipFile(folder / "lexicon.zip") as archive:
        return Lexicon(archive.read("words.txt").decode().split("\n"), archive.read("traits.bin"))


def write_lexicon(folder: Path, lexicon: Lexicon) -> None:
    _write(folder / "lexicon.zip", {"words.txt": "\n".join(lexicon.words).encode(), "traits.bin": lexicon.records})


def read_weights(folder: Path) -> Weights:
    with zipfile.ZipFile(folder / "weights.zip") as archive:
        return Weights(hidden=archive.read("hidden.bin"), **json.loads(archive.read("network.json")))


def write_weights(folder: Path, weights: Weights) -> None:
    network = json.dumps({"values": weights.values, "output": weights.output, "bias": weights.bias})
    _write(folder / "weights.zip", {"network.json": network.encode(), "hidden.bin": weights.hidden})


def _write(path: Path, members: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            # A bare ZipInfo has a fixed date, so the same model is the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=9)
