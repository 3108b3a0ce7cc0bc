"""Training the name tagger, on a corpus of a few lines."""

import zipfile

import pytest

from participant.redaction import model_files
from participant.redaction.lexicon import UNKNOWN
from participant.redaction.names import Tagger
from tools.names import corpora
from tools.names.build_lexicon import Usage, compile_lexicon
from tools.names.train import train

pytestmark = pytest.mark.slow

PEOPLE = ["Anna", "Tom", "Priya", "Kwame", "Olga", "Nadia", "Oscar", "Ines"]
THINGS = ["bread", "soup", "rain", "music", "sleep", "tea"]
VERBS = ["met", "saw", "like", "miss", "found"]


@pytest.fixture(scope="module")
def lexicon():
    def usage(words):
        capitalised = dict.fromkeys(map(str.lower, PEOPLE), 1e-5)
        return Usage(dict.fromkeys(words, 1e-4), capitalised, dict.fromkeys(words, 1), dict.fromkeys(capitalised, 2))

    usages = {"en": usage(THINGS + VERBS), "de": usage(["ruhig"]), "es": usage(["respirar"])}
    return compile_lexicon(usages, {"souffle": 1e-4}, {"ademen": 1e-4}, {"leeds": 500_000})


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Übung 平静"
    folder.mkdir()
    labelled = [(name, "B-PER") for name in PEOPLE] + [(thing, "O") for thing in THINGS]
    posts = "".join(f"We\tO\n{verb}\tO\n{word}\t{label}\n.\tO\n\n" for verb in VERBS for word, label in labelled)
    for corpus in corpora.LABELLED.values():
        (folder / f"{corpus}-train.conll").write_text(posts, encoding="utf-8")
        (folder / f"{corpus}-dev.conll").write_text(
            "We\tO\nmet\tO\nAnna\tB-PER\n.\tO\n\nI\tO\nca\tO\nn't\tO\n,\tO\nJo\tB-PER\nLi\tI-PER\n", encoding="utf-8"
        )
    comments = [f"They {verb} {word}" for verb in VERBS for word in ["[NAME]", *THINGS]]
    (folder / "goemotions-train.txt").write_text("\n".join([*comments, "A zugzwang."]), encoding="utf-8")
    return folder


def test_a_tagger_is_trained_from_a_folder_and_is_the_same_each_time(folder, lexicon):
    saved = []
    for _ in range(2):
        model_files.write_weights(folder, train(folder, lexicon, made_up=0.002))
        saved.append((folder / "weights.zip").read_bytes())
    model_files.write_lexicon(folder, lexicon)
    tagger = Tagger(model_files.read_lexicon(folder), model_files.read_weights(folder))

    assert (tagger.find_names("We saw Kwame."), tagger.find_names("We saw bread.")) == ([(7, 12)], [])
    assert saved[0] == saved[1]
    with zipfile.ZipFile(folder / "weights.zip") as archive:
        assert b"zugzwang" not in archive.read("network.json")


def test_posts_are_read_as_they_were_typed_and_no_text_is_in_two_parts(folder):
    parts = ("training", "tuning", "held_out")
    posts = [corpora.labelled_posts(folder, "WNUT-17", part) for part in parts]
    texts = [
        [post.text for post in part] + corpora.comments(folder, name) for part, name in zip(posts, parts, strict=True)
    ]

    assert corpora.Post("I can't, Jo Li", ((9, 14),)) in posts[0] + posts[2]
    assert all(texts)
    assert sum(len(set(part)) for part in texts) == len(set().union(*texts))


def test_the_lexicon_knows_names_and_capitals(lexicon):
    anna, bread = lexicon.traits("anna"), lexicon.traits("bread")

    assert anna.given_name > bread.given_name == 0
    assert anna.english_capitals > bread.english_capitals
    assert lexicon.traits("zzzzzz") is UNKNOWN
