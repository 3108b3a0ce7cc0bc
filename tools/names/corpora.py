"""Public posts that people wrote and labelled, as natural text, each in one of three parts."""

import html
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Part = Literal["training", "tuning", "held_out"]
Span = tuple[int, int]

LABELLED = {"WNUT-17": "wnut17", "Broad Twitter Corpus": "btc"}
_NO_SPACE_BEFORE = re.compile(r"[.,!?:;)\]%…]+|n['’]t|['’](?:s|m|d|re|ve|ll|t)?", re.IGNORECASE)
_AFTER_AN_APOSTROPHE = re.compile(r"s|t|m|d|re|ve|ll", re.IGNORECASE)


@dataclass(frozen=True)
class Post:
    text: str
    names: tuple[Span, ...] = ()

    def lowered(self) -> "Post":
        """A letter that would change its length is left, so that the spans still fit."""
        return Post("".join(small if len(small := letter.lower()) == 1 else letter for letter in self.text), self.names)


def labelled_posts(folder: Path, corpus: str, part: Part) -> list[Post]:
    """Half of the development file is held out, and a tenth of the training file is for tuning."""
    development = list(_read_conll(folder / f"{LABELLED[corpus]}-dev.conll"))
    if part == "held_out":
        return [post for post in development if _tenth(post.text) >= 5]
    repeats = {post.text for post in development}
    posts = [post for post in _read_conll(folder / f"{LABELLED[corpus]}-train.conll") if post.text not in repeats]
    if part == "tuning":
        return [post for post in posts if _tenth(post.text) == 0]
    # The development posts count double: they are the few that are conversation rather than news.
    conversation = [post for post in development if _tenth(post.text) < 5]
    return [post for post in posts if _tenth(post.text) != 0] + conversation * 2


def comments(folder: Path, part: Part) -> list[str]:
    """GoEmotions, which has [NAME] where a name was. A tenth is for tuning, and a tenth is held out."""
    parts: dict[int, Part] = {0: "tuning", 1: "held_out"}
    lines = (folder / "goemotions-train.txt").read_text(encoding="utf-8").split("\n")
    return [line for line in lines if line and parts.get(_tenth(line), "training") == part]


def clean_comments(folder: Path, part: Part) -> list[str]:
    return [text for text in comments(folder, part) if "[" not in text and "]" not in text]


def _tenth(text: str) -> int:
    """By the letters alone, so that a repeated post is always in the same part."""
    return zlib.crc32(re.sub(r"\W", "", text.lower()).encode()) % 10


def _read_conll(path: Path) -> Iterator[Post]:
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        if rows := [line.rpartition("\t")[::2] for line in block.split("\n") if "\t" in line]:
            yield _joined(rows)


def _joined(rows: list[tuple[str, str]]) -> Post:
    """Undoes the corpus's tokenising: "ca n't ," was typed as "can't,"."""
    text, names, previous = "", list[Span](), "O"
    for token, label in rows:
        ends_a_word = text.endswith(("'", "’")) and (_AFTER_AN_APOSTROPHE.fullmatch(token) or label == "I-PER")
        if text and not (_NO_SPACE_BEFORE.fullmatch(token) or text.endswith(("(", "[")) or ends_a_word):
            text += " "
        start = len(text)
        text += html.unescape(token)
        if label != "O":
            names.append((names.pop()[0] if label == "I-PER" and previous != "O" else start, len(text)))
        previous = label
    return Post(text, tuple(names))
