"""Themes by meaning, with the real model."""

import pytest

from bench.themes import QUESTIONS, score
from facilitator.review.themes.by_meaning import themes_by_meaning
from facilitator.review.themes.by_words import themes_by_words
from tests.support.server import run

pytestmark = pytest.mark.slow

SLEEPY = ["I am exhausted.", "So sleepy and drained.", "Worn out, need a nap."]
FAMILY = ["I miss my mother.", "Thinking about dad.", "My parents came to mind."]


@pytest.fixture(scope="module")
def model():
    downloaded = run("download-model")
    assert downloaded.returncode == 0, downloaded.stderr


def test_cards_with_no_word_in_common_are_grouped_by_meaning(facilitator, model):
    room = facilitator.finished_room([*SLEEPY, *FAMILY, "Parking here costs four pounds."])

    room.call("POST", "/suggestions", step=0, by="meaning")

    groups = [
        {card["text"] for card in room.board["cards"] if card["theme"] == theme["id"]} for theme in room.board["themes"]
    ]
    assert sorted(groups, key=sorted) == [set(SLEEPY), set(FAMILY)]


def test_meaning_beats_words_on_the_labelled_set(model):
    for question in QUESTIONS:
        assert score(themes_by_meaning, question)[2] > score(themes_by_words, question)[2]


def test_without_the_model_the_message_names_the_command(facilitator, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    room = facilitator.finished_room(SLEEPY)

    reply = facilitator.http.post(f"{room.api}/suggestions", json={"step": 0, "by": "meaning"})

    assert (reply.status_code, "stillroom download-model" in reply.json["message"]) == (409, True)
