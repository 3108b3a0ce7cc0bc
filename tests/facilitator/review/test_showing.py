"""Clouds of words, and reflections shown in turn."""

import csv
import io

import pytest


def answered(facilitator, texts, script="[word] One word", **details):
    room = facilitator.open(script).start()
    phones = [room.join() for _ in texts]
    for phone, text in zip(phones, texts, strict=True):
        assert phone.answer(0, text, **details).status_code == 200
    return room, phones


def cloud(room):
    return [(word["text"], word["count"]) for word in room.snapshot["showing"]["words"]]


@pytest.mark.both_databases
def test_words_are_counted_once_released_whatever_their_case_and_in_no_order_of_arrival(facilitator):
    room, _ = answered(facilitator, ["warm", "Calm", " calm. ", "at  ease", "CALM"])
    assert (room.questions[0]["words"], room.attempt("show", step=0).status_code) == ([], 409)

    room.do("close", step=0)

    assert room.questions[0]["words"] == [
        {"text": "calm", "count": 3}, {"text": "at ease", "count": 1}, {"text": "warm", "count": 1},
    ]  # fmt: skip


def test_a_word_has_up_to_forty_characters(facilitator):
    phone = facilitator.open("[word] One word").start().join()

    assert [phone.answer(0, text).status_code for text in ("ü" * 40, "ü" * 41, " ")] == [200, 413, 400]


def test_a_feeling_that_is_also_a_name_stays_and_a_name_never_reaches_the_cloud(facilitator):
    feelings = ["Calm", "Hope", "Joy", "Grace", "Tired", "Happy", "Peace", "Müde", "Tranquila", "Sereine"]
    room, _ = answered(facilitator, [*feelings, "missing Jennifer", "ann@example.org"])
    room.do("close", step=0)
    room.do("show", step=0)

    assert {text for text, _ in cloud(room)} == {*map(str.lower, feelings), "missing [name]"}


@pytest.mark.both_databases
def test_a_struck_word_leaves_the_cloud_and_every_export_until_it_is_brought_back(facilitator):
    room, _ = answered(facilitator, ["calm", "Rubbish", "rubbish!"])
    room.do("close", step=0)
    room.do("show", step=0)
    remote = room.remote()

    remote.patch(f"{room.api}/words", json={"step": 0, "text": "rubbish"})

    assert cloud(room) == [("calm", 1)]
    seen = [room.get(f"/export.{kind}").text for kind in ("csv", "json", "md")]
    seen += [room.page("print"), room.get("/review").text, remote.get(f"{room.api}/cards").text]
    assert [("calm" in text, "rubbish" in text.lower()) for text in seen] == [(True, False)] * 6
    assert remote.patch(f"{room.api}/words", json={"step": 0, "text": "rubbish", "struck": False}).status_code == 403
    room.call("PATCH", "/words", step=0, text="rubbish", struck=False)
    assert cloud(room) == [("rubbish", 2), ("calm", 1)]


@pytest.mark.parametrize("way", ["withdraw", "black out"])
def test_a_word_that_is_removed_while_it_is_shown_is_on_no_screen_and_in_no_stored_byte(facilitator, way):
    room, phones = answered(facilitator, ["bereaved", "calm", "warm", "tired"])
    room.do("close", step=0)
    room.do("show", step=0)
    assert b"bereaved" in facilitator.stored

    phones[0].withdraw(0) if way == "withdraw" else room.call("POST", "/black-out", phrase="bereaved")

    assert "bereaved" not in str(phones[1].latest("room"))
    assert b"bereaved" not in facilitator.stored


def test_a_cloud_that_withdrawals_took_below_the_minimum_cannot_be_shown(facilitator):
    room, phones = answered(facilitator, ["calm", "warm", "tired"])
    room.do("close", step=0)
    phones[0].withdraw(0)

    assert room.attempt("show", step=0).json["error"] == "below_minimum"


def test_a_word_stays_text_in_a_spreadsheet(facilitator):
    room, _ = answered(facilitator, ["=1+1"] * 3)
    room.do("end")

    (row,) = csv.DictReader(io.StringIO(room.get("/export.csv").data.decode("utf-8-sig")))
    assert (row["answer"], row["count"]) == ("'=1+1", "3")


@pytest.mark.both_databases
def test_only_reflections_that_were_shared_and_not_hidden_are_shown_in_turn(facilitator):
    room, _ = answered(facilitator, ["One", "Two", "Three", "Hidden"], "[reflect] Well?", share="group")
    room.join().answer(0, "Private")
    room.do("close", step=0)
    room.call("PATCH", f"/cards/{room.card('Hidden')['id']}", step=0, hidden=True)

    shown = [room.do("show", step=0, turn=turn)["showing"] for turn in ("first", "next", "previous", "next", "next")]

    assert [showing["turn"] for showing in shown] == [[1, 3], [2, 3], [1, 3], [2, 3], [3, 3]]
    assert {showing["text"] for showing in shown} == {"One", "Two", "Three"}
    assert room.do("show", step=0, turn="next")["showing"] is None
    assert room.attempt("show", step=0, turn="next").json["error"] == "stale"


def in_a_timed_silence(facilitator, question, **content):
    """A room whose question three people have answered, and which has moved on to a silence of a minute."""
    room = facilitator.open(f"{question}\n\n[silence 60s]\n\nGoodbye.", pace="timed").start()
    phones = {text: room.join() for text in ("One", "Two", "Three")}
    for text, phone in phones.items():
        phone.answer(0, **content or {"text": text, "share": "group"})
    room.do("close", step=0)
    room.do("next")
    return room, phones


@pytest.mark.parametrize("way", ["withdrawn", "made private", "hidden", "grounded"])
def test_next_goes_on_to_the_next_reflection_however_the_last_came_down(facilitator, way):
    room, phones = in_a_timed_silence(facilitator, "[reflect] Well?")
    first, second, third = room.texts()
    room.do("show", step=0, turn="first")
    assert room.do("show", step=0, turn="next")["showing"]["text"] == second

    {
        "withdrawn": lambda: phones[second].withdraw(0),
        "made private": lambda: phones[second].answer(0, second),
        "hidden": lambda: room.call("PATCH", f"/cards/{room.card(second)['id']}", step=0, hidden=True),
        "grounded": lambda: (room.do("ground"), room.do("return")),
    }[way]()

    assert [room.snapshot[field] for field in ("showing", "turning", "state")] == [None, 0, "held"]
    assert room.do("show", step=0, turn="next")["showing"]["text"] == third != first
    assert room.do("show", step=0, turn="next")["state"] == "running"
    assert room.snapshot["turning"] is None


@pytest.mark.parametrize("way", ["taken down", "withdrawn", "grounded"])
def test_a_timed_room_goes_on_when_totals_come_down(facilitator, clock, way):
    room, phones = in_a_timed_silence(facilitator, "[poll] Which?\n- A\n- B", choice=0)
    clock.advance(seconds=20)
    assert room.do("show", step=0)["state"] == "held"
    clock.advance(seconds=300)

    {
        "taken down": lambda: room.do("show", on=False),
        "withdrawn": lambda: phones["One"].withdraw(0),
        "grounded": lambda: (room.do("ground"), room.do("return")),
    }[way]()

    assert (room.snapshot["state"], room.join().seconds_left) == ("running", 40)


def test_a_room_that_the_teacher_held_herself_stays_held_when_totals_come_down(facilitator):
    room, _ = in_a_timed_silence(facilitator, "[poll] Which?\n- A\n- B", choice=0)
    room.do("hold")
    room.do("show", step=0)

    assert room.do("show", on=False)["state"] == "held"
