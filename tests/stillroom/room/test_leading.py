"""Commands and time, on a fake clock."""

import pytest

TEN_WORDS = "one two three four five six seven eight nine ten"
STEPS = "\n\n".join(f"Step {number}." for number in range(10))


def lengths(snapshot):
    return [(slot["step"], slot["ends"] and (slot["ends"] - slot["starts"]) / 1000) for slot in snapshot["schedule"]]


@pytest.mark.both_databases
def test_a_room_goes_from_lobby_to_ended(facilitator):
    room = facilitator.open("Hello.")
    assert (room.snapshot["state"], room.snapshot["step"], room.snapshot["schedule"]) == ("lobby", None, [])

    states = [room.do(verb)["state"] for verb in ("start", "hold", "resume", "next", "back", "end")]

    assert states == ["running", "held", "running", "finished", "running", "ended"]
    assert room.attempt("start").json["error"] == "room_ended"


def test_latecomer_sees_the_current_step(facilitator):
    room = facilitator.open(STEPS).start()
    room.do("goto", step=7)

    assert room.join().step == 7


def test_latecomer_sees_what_is_left_of_a_silence(facilitator, clock):
    room = facilitator.open("[silence 60s]").start()
    clock.advance(seconds=40)

    assert room.join().seconds_left == 20


def test_a_reopened_console_has_the_same_step_and_countdown(facilitator, clock):
    room = facilitator.open("[silence 60s]\n\nAfter.").start()
    room.console().leave()
    clock.advance(seconds=25)

    console = room.console()

    assert (console.step, console.seconds_left) == (0, 35)
    assert console.ask("command", {"do": "next", "revision": 1, "from": 0})["step"] == 1


def test_a_skipped_silence_moves_nothing_later(facilitator, clock):
    room = facilitator.open("[silence 60s]\n\n[reflect] Well?\n\n[bell]", pace="timed").start()
    phone = room.join()
    clock.advance(seconds=10)
    room.do("next")
    clock.advance(seconds=55)

    assert phone.step == room.snapshot["step"] == 1
    assert lengths(room.snapshot) == [(1, None)]


@pytest.mark.both_databases
def test_two_consoles_pressing_next_together_move_one_step(facilitator):
    room = facilitator.open(STEPS).start()
    press = {"do": "next", "revision": 1, "from": 0}

    first, second = (room.console().ask("command", press) for _ in range(2))

    assert (first["step"], second["error"], room.snapshot["step"]) == (1, "stale", 1)


def test_next_is_stale_once_the_clock_has_moved_on(facilitator, clock):
    room = facilitator.open("[silence 5s]\n\n[silence 60s]\n\nEnd.", pace="timed").start()
    clock.advance(seconds=6)

    reply = room.attempt("next", **{"revision": 1, "from": 0})

    assert (reply.status_code, reply.json["error"], room.snapshot["step"]) == (409, "stale", 1)


def test_when_led_a_silence_counts_down_and_then_waits(facilitator, clock):
    room = facilitator.open("[silence 30s]\n\nAfter.").start()
    clock.advance(seconds=300)

    assert lengths(room.snapshot) == [(0, 30)]


def test_when_led_a_bell_moves_on_and_back_skips_it(facilitator, clock):
    room = facilitator.open("Before.\n\n[bell x3]\n\nAfter.").start()
    ringing = room.do("next")
    assert lengths(ringing) == [(1, 12), (2, None)]
    assert ringing["schedule"][0]["strikes"] == [clock(), clock() + 4000, clock() + 8000]

    clock.advance(seconds=12)

    assert room.snapshot["step"] == 2
    assert room.do("back")["step"] == 0


def test_when_timed_the_schedule_runs_to_the_first_question(facilitator):
    room = facilitator.open(f"{TEN_WORDS}\n\n[silence]\n\n[silence 1-2 min]\n\n[journal] Well?\n\nEnd.", pace="timed")

    assert lengths(room.do("start")) == [(0, 6), (1, 20), (2, 90), (3, None)]


def test_speaking_speed_is_adjustable(facilitator):
    assert lengths(facilitator.open(TEN_WORDS, pace="timed", words_a_minute=60).do("start")) == [(0, 10)]


def test_a_single_word_lasts_long_enough_to_be_read(facilitator):
    assert lengths(facilitator.open("Breathe.", pace="timed").do("start")) == [(0, 3)]


@pytest.mark.parametrize("last", ["Thank you.", "[silence 5s]", "[bell]", "[pairs 2s] Share."])
def test_a_timed_room_finishes_by_itself_and_then_refuses_next(facilitator, clock, last):
    room = facilitator.open(f"Hello.\n\n{last}", pace="timed").start()
    phone = room.join()
    clock.advance(seconds=100)

    assert (room.snapshot["state"], phone.place) == ("finished", None)
    assert room.attempt("next", **{"revision": 1, "from": 1}).json["error"] == "stale"
    assert room.attempt("next").json["error"] == "not_now"


@pytest.mark.parametrize(
    ("last", "pace"), [("[reflect] Well?", "timed"), ("[journal] Well?", "timed"), ("[bell]", "led")]
)
def test_a_last_step_that_asks_or_is_led_waits(facilitator, clock, last, pace):
    room = facilitator.open(last, pace=pace).start()
    clock.advance(seconds=100)

    assert (room.snapshot["state"], room.snapshot["finishes_at"]) == ("running", None)


def test_extensions_all_count_but_never_land_on_a_later_step(facilitator):
    room = facilitator.open("[silence 60s]\n[silence 60s]").start()
    for _ in range(4):
        room.do("extend", during=0)
    assert room.join().seconds_left == 180

    room.do("next")

    assert room.attempt("extend", during=0).json["error"] == "stale"


def test_text_without_spaces_still_takes_time_to_say(facilitator):
    room = facilitator.open("请轻轻地把注意力带回到呼吸上面来感受身体", pace="timed")

    assert lengths(room.do("start")) == [(0, 6)]


def test_hold_stops_the_countdown_and_resume_carries_on(facilitator, clock):
    room = facilitator.open("[silence 60s]\n\nAfter.", pace="timed").start()
    phone = room.join()
    clock.advance(seconds=10)
    room.do("hold")
    clock.advance(seconds=500)
    assert (room.snapshot["step"], phone.seconds_left) == (0, 50)

    room.do("resume")
    clock.advance(seconds=5)

    assert phone.seconds_left == 45


@pytest.mark.parametrize(("waited", "left"), [(10, 80), (200, 30)])
def test_extending_adds_to_what_is_left(facilitator, clock, waited, left):
    room = facilitator.open("[silence 60s]").start()
    clock.advance(seconds=waited)
    room.do("extend", seconds=30)

    assert room.join().seconds_left == left


@pytest.mark.parametrize(
    ("command", "status", "error"),
    [
        ({"do": "start"}, 409, "not_now"),
        ({"do": "resume"}, 409, "not_now"),
        ({"do": "back"}, 409, "not_now"),
        ({"do": "extend", "seconds": 30}, 409, "not_now"),
        ({"do": "close", "step": 0}, 409, "not_open"),
        ({"do": "next", "revision": 0}, 409, "stale"),
        ({"do": "goto", "step": 10}, 400, "bad_request"),
        ({"do": "goto"}, 400, "bad_request"),
        ({"do": "extend", "seconds": -5}, 400, "bad_request"),
        ({"do": "dance"}, 400, "bad_request"),
    ],
)
def test_a_refused_command_changes_nothing(facilitator, command, status, error):
    room = facilitator.open(STEPS).start()
    before = room.snapshot

    reply = room.attempt(**command)

    assert (reply.status_code, reply.json["error"], room.snapshot) == (status, error, before)


@pytest.mark.both_databases
def test_a_restart_resumes_in_place(facilitator, clock):
    room = facilitator.open("[silence 10s]\n\n[silence 60s]", pace="timed").start()
    clock.advance(seconds=30)

    facilitator.restart()

    assert (room.join().step, room.join().seconds_left) == (1, 40)
