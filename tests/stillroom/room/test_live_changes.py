"""Grounding, unplanned questions, pairs, locking, showing answers and check-ins."""

import json

import pytest


def test_grounding_plays_by_itself_and_returns_with_the_same_time_left(facilitator, clock):
    room = facilitator.open("[silence 60s]\n\nAfter.").start()
    phone = room.join()
    clock.advance(seconds=20)

    grounding = room.do("ground")
    clock.advance(seconds=600)

    assert [slot["step"] for slot in grounding["schedule"]] == [step["step"] for step in grounding["added"]]
    assert (grounding["step"], "note" in json.dumps(phone.events)) == (2, False)
    assert room.do("next")["step"] == 0
    assert phone.seconds_left == 40
    assert room.do("ground")["added"] == grounding["added"]


def test_the_script_finishes_without_running_on_into_added_steps(facilitator):
    room = facilitator.open("Only this.").start()
    room.do("ground")
    room.do("return")

    assert room.do("next")["state"] == "finished"
    assert room.do("back")["step"] == 0


def test_an_unplanned_question_is_answered_and_reviewed_like_any_other(facilitator):
    room = facilitator.open("One.\n\nTwo.", minimum=1).start()

    asked = room.do("ask", text="Warm enough?", options=["Yes", "No"])
    assert (asked["detour"]["grounding"], room.do("ground")["detour"]["grounding"]) == (False, True)
    assert room.do("return")["step"] == asked["step"] == 2
    assert room.do("next")["step"] == 0
    room.join().answer(2, choice=1)
    room.do("end")

    assert [(question["text"], question["totals"]) for question in room.questions] == [("Warm enough?", [0, 1])]


@pytest.mark.parametrize(
    ("cue", "phases"),
    [
        ("pairs 2 min", "prompt first bell silence second bell"),
        ("pairs 2 min x3", "prompt first bell silence second bell silence third bell"),
    ],
)
def test_pairs_run_on_one_timer_with_the_length_for_each_speaker(facilitator, cue, phases):
    schedule = facilitator.open(f"[{cue}] Share.\n\nAfter.").do("start")["schedule"]

    assert [(slot["step"], slot["phase"]) for slot in schedule] == [(0, phase) for phase in phases.split()]
    assert {slot["ends"] - slot["starts"] for slot in schedule if slot["phase"] in ("first", "second")} == {120_000}


def test_a_locked_room_takes_back_only_those_who_were_in(facilitator):
    room = facilitator.open("Hello.")
    returning = {"pass": room.join().room_pass}

    room.do("lock")

    assert [room.join(**auth).connected for auth in ({}, {"wall": True}, returning)] == [False, False, True]
    assert facilitator.stranger.get(f"/r/{room.code}/take-home").status_code == 403
    room.do("lock", on=False)
    assert room.join().connected


@pytest.fixture
def released(facilitator):
    room = facilitator.open("[reflect] Well?", minimum=1).start()
    room.writer = room.join()
    room.writer.answer(0, "for everyone", share="group")
    room.join().answer(0, "for one reader")
    assert room.attempt("show", step=0).json["error"] == "not_now"
    room.do("close", step=0)
    return room


def test_only_a_released_card_shared_with_the_group_can_be_shown(released):
    wall = released.join(wall=True)

    refused = released.attempt("show", step=0, card=released.card("for one reader")["id"])
    released.do("show", step=0, card=released.card("for everyone")["id"])

    assert (refused.status_code, wall.latest("room")["showing"]["text"]) == (403, "for everyone")
    assert "one reader" not in json.dumps(wall.events)
    assert released.do("next")["showing"] is None


@pytest.mark.both_databases
@pytest.mark.parametrize("how", ["withdrawn", "blacked out", "hidden"])
def test_a_card_on_show_comes_down_when_it_is_removed(facilitator, released, how):
    wall, card = released.join(wall=True), released.card("for everyone")["id"]
    released.do("show", step=0, card=card)

    {
        "withdrawn": lambda: released.writer.withdraw(0),
        "blacked out": lambda: released.call("POST", "/black-out", phrase="everyone"),
        "hidden": lambda: released.call("PATCH", f"/cards/{card}", step=0, hidden=True),
    }[how]()

    assert wall.latest("room")["showing"] is None
    assert (b"for everyone" in facilitator.stored) == (how == "hidden")


@pytest.mark.both_databases
def test_a_check_in_waits_on_the_console_and_is_erased_with_the_room(facilitator):
    room = facilitator.open("Hello.").start()
    phone, console = room.join(), room.console()
    assert phone.post("/api/check-ins", id="a" * 32, name="Window seat").status_code == 409
    room.do("check_ins")

    for request_id, name in [("a", "Window seat"), ("a", "Window seat"), ("b", "Door seat")]:
        phone.post("/api/check-ins", id=request_id * 32, name=name)
    facilitator.do_chores()
    first, second = console.latest("counts")["check_ins"]
    room.call("DELETE", f"/check-ins/{first['id']}")
    facilitator.do_chores()

    assert console.latest("counts")["check_ins"] == [second]
    assert "seat" not in json.dumps(phone.events)
    room.do("end")
    assert b" seat" not in facilitator.stored


def test_grounding_wakes_dimmed_phones_and_a_blank_wall(facilitator):
    room = facilitator.open("Hello.").start()
    room.do("dim")
    room.do("blank")

    grounding = room.do("ground")

    assert (grounding["dimmed"], grounding["blanked"]) == (False, False)


def test_a_timed_script_does_not_run_on_behind_what_is_shown(facilitator, clock):
    room = facilitator.open("[poll] Which?\n- A\n- B\n[silence 5s]\n[bell]", pace="timed").start()
    room.do("close", step=0)
    room.do("next")

    room.do("show", step=0)
    clock.advance(seconds=60)

    assert (room.snapshot["state"], room.snapshot["step"], room.do("resume")["showing"]) == ("held", 1, None)


def test_grounding_is_never_refused_however_many_questions_were_added(facilitator):
    room = facilitator.open("Hello.").start()
    for _ in range(100):
        room.do("ask", text="Well?")

    assert room.attempt("ask", text="And?").json["error"] == "too_large"
    assert room.do("ground")["detour"]["grounding"]


def test_returning_to_the_script_passes_every_unplanned_question(facilitator, clock):
    room = facilitator.open("[silence 60s]").start()
    for verb in ("ask", "ask", "ground"):
        clock.advance(seconds=10)
        room.do(verb, text="Well?")

    back = room.do("return", to_script=True)

    assert (back["step"], back["detour"], room.join().seconds_left) == (0, None, 50)


def test_coming_back_to_a_bell_leaves_out_the_strikes_already_rung(facilitator, clock):
    room = facilitator.open("[bell x3]\n\nAfter.").start()
    clock.advance(seconds=4.5)
    room.do("ground")
    clock.advance(seconds=30)

    assert room.do("return")["schedule"][0]["strikes"] == [clock() + 3500]


@pytest.mark.parametrize("pace", ["led", "timed"])
def test_dimming_ends_at_the_next_question(facilitator, clock, pace):
    room = facilitator.open("[bell]\n[reflect] Well?\n\nAfter.", pace=pace).start()
    room.do("dim")
    clock.advance(seconds=5)

    assert room.snapshot["dimmed"] is False
    assert [room.do(verb)["dimmed"] for verb in ("dim", "next")] == [True, True]
