"""Activities, breaks, and keeping a class to its time."""

import pytest

CLASS = """## Talk
[activity 20 min] Why?
## Sitting
Sit.

[silence 2 min]
[silence 6 min]
## Tea
[recess 10 min]
## Sharing
[pairs 2 min x4] Well?
"""
TALK, SITTING, TEA, SHARING = 0, 1, 4, 5


def lengths(snapshot, *phases):
    slots = [slot for slot in snapshot["schedule"] if not phases or slot.get("phase") in phases]
    return [(slot["ends"] - slot["starts"]) / 1000 for slot in slots]


@pytest.mark.parametrize("pace", ["led", "timed"])
@pytest.mark.parametrize("step", [TALK, TEA])
def test_an_activity_and_a_break_wait_when_their_time_is_up(facilitator, clock, pace, step):
    room = facilitator.open(CLASS, pace=pace).start()
    room.do("goto", step=step)
    clock.advance(seconds=3600)

    phone = room.join()
    assert (phone.step, phone.seconds_left) == (step, 0)


def test_the_bell_calls_people_back_when_a_break_ends_however_it_was_lengthened(facilitator, clock):
    room = facilitator.open(CLASS).start()
    began = room.do("goto", step=TEA)["now"]
    clock.advance(seconds=60)
    room.do("adjust", step=TEA, seconds=300)
    room.do("ask", text="Warm enough?")
    clock.advance(seconds=30)
    room.do("return")
    facilitator.restart()

    (slot,) = room.snapshot["schedule"]
    assert [(moment - began) / 1000 for moment in (slot["ends"], *slot["strikes"])] == [900, 900, 904, 908]


def test_each_of_eight_speakers_has_a_turn(facilitator):
    schedule = facilitator.open("[pairs 1 min x8] Well?").do("start")["schedule"]

    turns = [slot["phase"] for slot in schedule if slot["ends"] - slot["starts"] == 60_000]
    assert turns == ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]


def test_a_timed_stretch_moves_on_in_a_led_room_and_a_led_one_waits_in_a_timed_room(facilitator, clock):
    text = "[pace timed]\nOne.\n\n[silence 10s]\n[pace led]\nTwo.\n\nThree."
    rooms = [facilitator.open(text, pace=pace).start() for pace in ("led", "timed")]
    clock.advance(seconds=600)

    assert [room.join().step for room in rooms] == [2, 2]


def test_next_and_back_pass_over_a_skipped_part_until_she_goes_to_it(facilitator):
    room = facilitator.open(CLASS).start()
    room.do("skip", step=SITTING + 1)
    facilitator.restart()

    assert [room.do(verb)["step"] for verb in ("next", "back")] == [TEA, TALK]
    assert (room.snapshot["skipped"], room.do("goto", step=SITTING)["skipped"]) == ([SITTING], [])


def test_skipping_the_part_in_hand_twice_moves_on_once(facilitator):
    room = facilitator.open(CLASS).start()
    room.do("skip", step=TALK)
    room.attempt("skip", step=TALK)

    assert room.snapshot["step"] == SITTING


def test_a_skipped_part_asks_no_question(facilitator):
    room = facilitator.open("## A\n[word] One word\n## B\n[activity 5 min] Talk")
    room.do("skip", step=0)

    assert (room.do("start")["step"], room.snapshot["open"]) == (1, [])


def test_the_only_part_left_cannot_be_skipped(facilitator):
    assert facilitator.open("[activity 5 min] Talk").attempt("skip", step=0).json["error"] == "not_now"


def test_minutes_are_shared_among_the_silences_or_turns_of_a_part(facilitator):
    room = facilitator.open(CLASS).start()
    room.do("adjust", step=SITTING, seconds=-240)
    room.do("adjust", step=SHARING, seconds=240)

    assert [lengths(room.do("goto", step=SITTING + silence)) for silence in (1, 2)] == [[60], [180]]
    assert lengths(room.do("goto", step=SHARING), "first", "fourth") == [180, 180]


def test_no_more_can_be_taken_off_than_there_is(facilitator, clock):
    room = facilitator.open(CLASS).start()
    clock.advance(seconds=18 * 60)
    for step in (TALK, TEA):
        room.do("adjust", step=step, seconds=-3600)

    assert [room.attempt("adjust", step=step, seconds=-60).json["error"] for step in (TALK, TEA)] == ["not_now"] * 2
    assert (lengths(room.snapshot), lengths(room.do("goto", step=TEA))) == ([18 * 60], [60])


def test_the_review_and_exports_set_planned_against_actual_time(facilitator, clock):
    room = facilitator.open(CLASS).start()
    room.do("skip", step=SITTING)
    clock.advance(seconds=26 * 60)
    room.do("next")
    clock.advance(seconds=10 * 60)
    room.do("end")

    assert room.get("/export.json").json["parts"][0] == {
        "name": "Talk",
        "planned": 1_200_000,
        "actual": 1_560_000,
        "skipped": False,
    }
    assert "| Sitting | 8:01 | skipped |" in room.get("/export.md").text
    assert all("+6 min" in room.page(page) for page in ("review", "print"))


def test_the_take_home_leaves_out_the_break_and_the_notes(facilitator):
    room = facilitator.open(
        "> Secret.\n[activity 5 min] Walk.\n[activity 2 min]\n[recess 5 min] Tea!\n[word] How are you?"
    )

    page = facilitator.stranger.get(f"/r/{room.code}/take-home").text

    assert [text in page for text in ("Walk.", "Activity · 2:00", "How are you?", "Tea!", "Secret.")] == [True] * 3 + [
        False
    ] * 2


def ends(snapshot):
    return snapshot["schedule"][0]["ends"]


@pytest.mark.parametrize(
    "away_and_back",
    [
        [{"do": "next"}, {"do": "back"}],
        [{"do": "back"}, {"do": "next"}],
        [{"do": "ground"}, {"do": "return"}],
        [{"do": "ground"}, {"do": "goto", "step": TEA}],
        [{"do": "skip", "step": TEA}, {"do": "skip", "step": TEA, "on": False}],
    ],
)
def test_people_come_back_from_a_break_when_they_were_told(facilitator, clock, away_and_back):
    room = facilitator.open(CLASS).start()
    told = ends(room.do("goto", step=TEA))

    for command in away_and_back:
        clock.advance(seconds=20)
        room.do(**command)

    assert (room.snapshot["step"], ends(room.snapshot), room.snapshot["schedule"][0]["strikes"][0]) == (TEA, told, told)


def test_a_break_that_is_over_stays_over_going_back_but_can_be_given_again(facilitator, clock):
    room = facilitator.open(CLASS).start()
    told = ends(room.do("goto", step=TEA))
    clock.advance(seconds=700)
    room.do("next")

    (slot,) = room.do("back")["schedule"]
    assert (slot["ends"], slot["strikes"]) == (told, [])
    assert ends(room.do("goto", step=TEA)) == clock() + 600_000


@pytest.mark.parametrize(
    ("played", "turns", "label"),
    [
        (5, [90] * 4, "1 min 30 s each"),
        (30, [120, 80, 80, 80], "1 min 20 s each from the second turn"),
        (150, [80] * 3, "1 min 20 s each"),
    ],
    ids=["before the first turn", "during it", "between two"],
)
def test_minutes_taken_off_small_groups_are_shared_over_the_turns_to_come(facilitator, clock, played, turns, label):
    room = facilitator.open(CLASS).start()
    room.do("goto", step=SHARING)
    clock.advance(seconds=played)

    snapshot = room.do("adjust", step=SHARING, seconds=-120)

    assert lengths(snapshot, "first", "second", "third", "fourth") == turns
    assert snapshot["labels"] == {str(SHARING): f"Groups of 4 · {label}"}


def test_no_speaker_loses_their_turn(facilitator, clock):
    room = facilitator.open("[pairs 4 min] Well?").start()
    clock.advance(seconds=30)
    pair = room.do("adjust", step=0, seconds=-300)
    assert (lengths(pair, "first", "second"), pair["labels"]) == ([90, 90], {"0": "Pairs · 1 min 30 s each"})

    room = facilitator.open("[pairs 4 min x3] Well?").start()
    clock.advance(seconds=30)
    three = room.do("adjust", step=0, seconds=-300)
    assert lengths(three, "first", "second", "third") == [240, 90, 90]
    assert three["labels"] == {"0": "Threes · 1 min 30 s each from the second turn"}

    room = facilitator.open("[pairs 4 min] Well?").start()
    clock.now = room.snapshot["schedule"][-2]["starts"] + 10_000
    assert lengths(room.do("adjust", step=0, seconds=-300), "second") == [40]
    assert room.attempt("adjust", step=0, seconds=-60).json["error"] == "not_now"


def test_a_step_that_is_made_longer_is_labelled_with_its_new_length(facilitator):
    room = facilitator.open(CLASS).start()
    room.do("adjust", step=TEA, seconds=-120)

    labels = room.do("adjust", step=TALK, seconds=300)["labels"]

    assert labels == {str(TALK): "Activity · 25 min", str(TEA): "Break · 8 min"}


@pytest.mark.parametrize("part", [TALK, SHARING])
def test_skipping_the_part_in_hand_can_be_undone_with_the_same_time_left(facilitator, clock, part):
    room = facilitator.open(CLASS).start()
    room.do("goto", step=part)
    clock.advance(seconds=60)
    phone = room.join()
    left = phone.seconds_left
    assert room.do("skip", step=part)["skipped_from"] == part
    clock.advance(seconds=5)

    snapshot = room.do("skip", step=part, on=False)

    assert (phone.step, phone.seconds_left, snapshot["skipped"], snapshot["skipped_from"]) == (part, left, [], None)


def test_a_class_has_started_once_it_reaches_a_step_by_way_of_a_question_in_the_lobby(facilitator, clock):
    room = facilitator.open(CLASS)
    assert room.do("ask", text="Can you hear me?")["started_at"] is None
    clock.advance(seconds=60)
    began = room.do("goto", step=TALK)["now"]
    clock.advance(seconds=60)

    assert room.do("next")["started_at"] == began


def test_one_next_returns_from_several_unplanned_questions_and_all_stay_open(facilitator):
    room = facilitator.open(CLASS).start()
    asked = [room.do("ask", text=text)["step"] for text in ("Warm enough?", "Tea?", "Coffee?")]
    assert room.snapshot["detour"]["returns_to"] == TALK

    snapshot = room.do("next")

    assert (snapshot["step"], snapshot["detour"], snapshot["open"]) == (TALK, None, asked)
