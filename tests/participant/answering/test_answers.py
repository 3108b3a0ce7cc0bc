"""Sending answers, the box, the minimum and release."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from stillroom import bounds

SCRIPT = "[reflect] What did you notice?\n\n[poll] Which?\n- This\n- That\n\n[journal] Next time?"


@pytest.fixture
def room(facilitator):
    return facilitator.open(SCRIPT).start()


@pytest.mark.both_databases
def test_closing_releases_reflections_and_totals(room):
    room.do("next")
    for text, choice in [("Warm", 0), ("Tight", 1), ("Soft", 1)]:
        phone = room.join()
        assert phone.answer(0, text).json == {"text": text}
        phone.answer(1, choice=choice)
    assert [(q["state"], q["count"], q["answers"], q["totals"]) for q in room.questions] == [("open", 3, [], [])] * 2

    room.do("end")

    assert sorted(room.texts()) == ["Soft", "Tight", "Warm"]
    assert (room.questions[1]["state"], room.questions[1]["totals"]) == ("released", [1, 2])


@pytest.mark.both_databases
def test_the_same_receipt_with_new_text_is_an_edit(facilitator):
    room = facilitator.open(SCRIPT, minimum=1).start()
    phone = room.join()
    phone.answer(0, "First thought")
    phone.answer(0, "Second thought", share="group")

    room.do("close", step=0)

    assert room.questions[0]["answers"] == [{"text": "Second thought", "share": "group"}]


@pytest.mark.both_databases
def test_after_closing_only_an_unchanged_retry_is_confirmed(facilitator):
    room = facilitator.open(SCRIPT, minimum=1).start()
    phone = room.join()
    phone.answer(0, "Calm")
    room.do("close", step=0)

    replies = [phone.answer(0, "Calm"), phone.answer(0, "Changed"), room.join().answer(0, "Late")]

    assert [reply.status_code for reply in replies] == [200, 409, 409]
    assert room.texts() == ["Calm"]


def test_next_by_accident_and_back_closes_nothing(room):
    phone = room.join()
    phone.answer(0, "Before")
    room.do("next")
    assert room.join().answer(0, "During").status_code == 200

    assert room.do("back")["open"] == [0, 1]
    assert (room.questions[0]["state"], room.questions[0]["count"]) == ("open", 2)


def test_a_question_opens_when_reached_and_goto_opens_only_its_target(facilitator, clock):
    room = facilitator.open("[silence 5s]\n\n[reflect] A?\n\n[reflect] B?\n\n[reflect] C?", pace="timed").start()
    phone = room.join()
    assert phone.answer(1, "Early").json["error"] == "not_open"

    clock.advance(seconds=5)
    assert phone.answer(1, "On time").status_code == 200

    assert room.do("goto", step=3)["open"] == [1, 3]
    assert room.do("next")["open"] == [1, 3]


@pytest.mark.parametrize("command", [{"do": "close", "step": 0}, {"do": "end"}])
def test_too_few_answers_are_never_shown(facilitator, room, command):
    for text in ("First secret", "Second secret"):
        room.join().answer(0, text)
    before = room.snapshot

    refused = room.attempt(**command)
    assert (refused.status_code, refused.json["error"], refused.json["steps"]) == (409, "below_minimum", [0])
    assert room.snapshot == before

    room.do(**command, erase=True)
    assert (room.questions[0]["state"], room.questions[0]["count"], room.texts()) == ("erased", 0, [])
    assert "secret" not in facilitator.http.get(f"/console/rooms/{room.id}/review").text


@pytest.mark.both_databases
def test_erasing_spares_the_boxes_that_have_enough(room):
    room.do("next")
    phones = [room.join() for _ in range(3)]
    phones[0].answer(0, "Alone")
    for phone in phones:
        phone.answer(1, choice=0)

    room.do("end", erase=True)

    assert [question["state"] for question in room.questions] == ["erased", "released"]


def test_an_empty_box_closes_without_asking_and_an_unreached_one_stays_unasked(room):
    assert room.do("end")["closed"] == [0]
    assert [question["state"] for question in room.questions] == ["released", "unasked"]


@pytest.mark.parametrize(
    ("step", "details", "status", "error"),
    [
        (0, {"text": "  \n"}, 400, "bad_request"),
        (0, {"choice": 0}, 400, "bad_request"),
        (0, {"text": "Hi", "receipt": "abc"}, 400, "bad_request"),
        (0, {"text": "Hi", "share": "world"}, 400, "bad_request"),
        (0, {"text": "Hi", "pass": "guess"}, 403, "wrong_pass"),
        (0, {"text": "x" * 5001}, 413, "too_large"),
        (1, {"choice": 2}, 400, "bad_request"),
        (1, {"choice": True}, 400, "bad_request"),
        (1, {"text": "This"}, 400, "bad_request"),
        (2, {"text": "A journal stays on the phone"}, 409, "not_open"),
        (99, {"text": "Hi"}, 409, "not_open"),
    ],
)
def test_a_bad_answer_is_refused_and_nothing_is_stored(room, step, details, status, error):
    room.do("next")
    room.do("next")

    reply = room.join().answer(step, **details)

    assert (reply.status_code, reply.json["error"]) == (status, error)
    assert [question["count"] for question in room.questions] == [0, 0]


@pytest.mark.both_databases
def test_the_longest_reflection_is_counted_in_characters(room):
    assert room.join().answer(0, "🙏" * 5000).json == {"text": "🙏" * 5000}


@pytest.mark.both_databases
def test_a_full_box_refuses_newcomers_but_takes_edits(room, monkeypatch):
    monkeypatch.setattr(bounds, "ANSWERS_TO_A_QUESTION", 1)
    first = room.join()

    replies = [first.answer(0, "One"), room.join().answer(0, "Two"), first.answer(0, "One, again")]

    assert [reply.status_code for reply in replies] == [200, 429, 200]


@pytest.mark.both_databases
def test_an_answer_racing_a_release_is_either_released_or_refused(server):
    room = server.open(SCRIPT, minimum=1).start()
    room.answer(0, "answer first")

    with ThreadPoolExecutor(8) as pool:
        sending = {f"answer {number}": pool.submit(room.answer, 0, f"answer {number}") for number in range(80)}
        sending["answer 20"].result()
        room.do("close", step=0)

    statuses = {text: reply.result().status_code for text, reply in sending.items()}
    assert set(statuses.values()) <= {200, 409}
    assert set(room.texts()) == {"answer first", *(text for text, status in statuses.items() if status == 200)}


@pytest.mark.both_databases
def test_a_receipt_learns_only_whether_its_own_answer_is_stored(facilitator):
    room = facilitator.open(SCRIPT, minimum=1).start()
    phone, other = room.join(), room.join()

    def stored():
        return [asker.post("/api/answers/check", step=0, receipt=asker.receipt(0)).json for asker in (phone, other)]

    phone.answer(0, "Calm")
    assert stored() == [{"stored": True}, {"stored": False}]
    room.do("end")
    assert stored() == [{"stored": True}, {"stored": False}]
    phone.withdraw(0)
    assert stored() == [{"stored": False}] * 2


@pytest.mark.both_databases
def test_after_closing_an_answer_can_be_made_private_but_not_public(facilitator):
    room = facilitator.open(SCRIPT, minimum=1).start()
    phone, wall = room.join(), room.join(wall=True)
    phone.answer(0, "Calm", share="group")
    room.do("close", step=0)
    room.do("show", step=0, card=room.card("Calm")["id"])

    replies = [phone.answer(0, "Calm", share=share).status_code for share in ("facilitator", "group")]
    facilitator.do_chores()

    assert (replies, room.card("Calm")["share"], wall.latest("room")["showing"]) == ([200, 409], "facilitator", None)


@pytest.mark.parametrize(
    ("sent", "counted"),
    [
        (["tired", "tired…", "tired?", "❤", "❤\ufe0f", "平静", "平静\uff01"], {"tired": 3, "❤": 2, "平静": 2}),
        (["Stormy", "stormy", "Spacey", "a bit rusty"], {"stormy": 2, "spacey": 1, "a bit rusty": 1}),
        (["Anna", "mark", "Kevin Spacey", ":)", "¿bien?"], {"[name]": 3, ":)": 1, "bien": 1}),
    ],
)
def test_one_word_answers_are_counted_as_people_mean_them(facilitator, sent, counted):
    room = facilitator.open("[word] One word").start()
    for text in sent:
        room.join().answer(0, text)
    room.do("end")

    assert {word["text"]: word["count"] for word in room.questions[0]["words"]} == counted


def test_a_reflection_still_loses_a_name_that_is_also_a_word(facilitator):
    assert facilitator.open("[reflect] Who?").start().join().answer(0, "Rusty").json["text"] == "[name]"
