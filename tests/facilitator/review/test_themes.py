"""Suggested themes, with the real model."""

import sys

import pytest

from bench.themes import QUESTIONS, score
from facilitator.review import api as review_api
from tests.support.hub import Hub
from tests.support.once import in_the_kept_worker
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

SLEEPY = ["I am exhausted.", "So sleepy and drained.", "Worn out, need a nap."]
FAMILY = ["I miss my mother.", "Thinking about dad.", "My parents came to mind."]


@pytest.fixture
def loaded_model(model):
    with in_the_kept_worker(review_api, "THEMES_JOB"):
        yield


def groups(room):
    board = room.board
    found = [{card["text"] for card in board["cards"] if card["theme"] == theme["id"]} for theme in board["themes"]]
    return sorted(found, key=sorted)


def test_cards_with_no_word_in_common_are_grouped_and_an_odd_one_is_not(facilitator, loaded_model):
    room = facilitator.finished_room([*SLEEPY, *FAMILY, "Parking here costs four pounds."])

    room.call("POST", "/suggestions", step=0)

    assert groups(room) == [set(SLEEPY), set(FAMILY)]


def test_suggesting_again_replaces_suggestions_and_spares_the_facilitators_own(facilitator, loaded_model):
    room = facilitator.finished_room([*SLEEPY, *FAMILY, "Tired out."])
    room.call("POST", "/themes", step=0, name="Mine", cards=[room.card("Tired out.")["id"]])

    for _ in range(2):
        room.call("POST", "/suggestions", step=0)

    assert groups(room) == [set(SLEEPY), set(FAMILY), {"Tired out."}]


def test_every_labelled_question_scores_an_f1_above_a_quarter(model):
    assert min(score(question)[2] for question in QUESTIONS) > 0.25


def test_the_model_is_offered_fetched_with_progress_and_then_used(facilitator, model, monkeypatch, tmp_path):
    room = facilitator.finished_room([*SLEEPY, *FAMILY])

    def download():
        return facilitator.http.get("/api/model").json

    with Hub() as hub:
        for name, value in hub.environment(tmp_path).items():
            monkeypatch.setenv(name, value)
        offer = facilitator.http.post(f"{room.api}/suggestions", json={"step": 0})
        assert (offer.status_code, offer.json["can_download"], hub.requests) == (409, True, [])

        for _ in range(2):
            facilitator.http.post("/api/model")
        eventually(lambda: 0.4 < download().get("share", 0) < 0.6)
        hub.send_the_rest.set()
        eventually(lambda: download()["state"] == "idle")

    assert [method for method, _ in hub.requests].count("GET") == 2
    assert room.call("POST", "/suggestions", step=0) == {"suggested": 2}


def test_without_the_libraries_the_reason_is_given_and_grouping_by_hand_works(facilitator, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    room = facilitator.finished_room(SLEEPY)

    replies = [facilitator.http.post(path, json={"step": 0}).json for path in (f"{room.api}/suggestions", "/api/model")]
    room.call("POST", "/themes", step=0, name="Rest")

    assert all("not installed here" in reply["message"] and "can_download" not in reply for reply in replies)
    assert room.theme_names == ["Rest"]
