"""Whatever the script, the commands and the waits between them, the room's rules hold."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from stillroom.refusal import Refusal
from stillroom.room.commands import Command
from stillroom.room.rules import apply
from stillroom.room.state import Plan, Room
from stillroom.script.pace import Pace
from stillroom.script.steps import Step

STEPS = [
    Step("say", "Let the shoulders drop."),
    Step("silence"),
    Step("silence", seconds=10),
    Step("silence", seconds=5, max_seconds=15),
    Step("bell", strikes=2),
    Step("reflect", "Well?"),
    Step("poll", "Which?", options=("This", "That")),
    Step("journal", "Next time?"),
    Step("pairs", "Share.", seconds=10, speakers=2),
]
VERBS = ["next", "next", "back", "goto", "hold", "resume", "extend", "close", "ground", "ask", "return"]

rooms = st.builds(
    lambda steps, pace: Room(
        Plan(id="", code="", room_pass="", script_id="", title="", steps=steps, pace=pace, minimum=3, opened_at=0)
    ),
    st.lists(st.sampled_from(STEPS), min_size=1, max_size=8).map(tuple),
    st.sampled_from([Pace("led"), Pace("timed")]),
)
waits = st.integers(0, 40_000)
commands = st.builds(
    lambda do, step: Command(do=do, step=step, text="Well?"), st.sampled_from(VERBS), st.integers(0, 7)
)
workshops = st.tuples(rooms, st.lists(st.tuples(waits, commands), max_size=25))
START = 1_000_000


def play(workshop):
    """Every (room, time) that the workshop passes through."""
    room, moves = workshop
    now = START
    room = apply(room, Command(do="start"), now, {})
    yield room, now
    for wait, command in moves:
        now += wait
        try:
            room = apply(room, command, now, {})
        except Refusal:
            continue
        yield room, now


def place(snapshot, now):
    """What a screen shows, working from a snapshot alone."""
    moment = snapshot["held_at"] or now
    reached = [slot for slot in snapshot["schedule"] if slot["starts"] <= moment]
    return reached and (reached[-1]["step"], reached[-1]["ends"] and reached[-1]["ends"] - moment)


@given(workshops, waits)
def test_a_screen_cut_off_from_the_server_shows_what_a_newcomer_sees(workshop, later):
    for room, now in play(workshop):
        assert place(room.snapshot(now), now + later) == place(room.snapshot(now + later), now + later)


@given(workshops)
def test_the_schedule_starts_now_has_no_gaps_and_never_passes_a_question(workshop):
    for room, now in play(workshop):
        snapshot = room.snapshot(now)
        schedule = snapshot["schedule"]
        assert bool(schedule) == (snapshot["state"] in ("running", "held"))
        if schedule:
            assert schedule[0]["step"] == snapshot["step"]
            assert schedule[0]["starts"] <= now
        for slot, following in pairwise(schedule):
            assert slot["ends"] == following["starts"]
            assert not room.steps[slot["step"]].asks


@given(workshops)
def test_revisions_count_up_and_questions_only_go_from_open_to_closed(workshop):
    for before, after in pairwise(room.snapshot(now) for room, now in play(workshop)):
        assert after["revision"] == before["revision"] + 1
        assert set(before["closed"]) <= set(after["closed"])
        assert set(before["open"]) <= {*after["open"], *after["closed"]}
        assert not set(after["open"]) & set(after["closed"])


@given(workshops, waits, waits)
def test_looking_at_a_room_does_not_change_where_it_goes(workshop, first, second):
    for room, now in play(workshop):
        assert room.at(now + first).at(now + first + second) == room.at(now + first + second)


@given(workshops, waits)
def test_a_hold_of_any_length_loses_no_time(workshop, length):
    for room, now in play(workshop):
        if room.progress.state == "running":
            resumed = apply(apply(room, Command(do="hold"), now, {}), Command(do="resume"), now + length, {})
            assert place(resumed.snapshot(now + length), now + length) == place(room.snapshot(now), now)


@given(workshops)
def test_every_moment_of_leading_is_counted_against_one_step(workshop):
    led = 0
    for (before, then), (room, now) in pairwise(play(workshop)):
        led += 0 if before.progress.state == "finished" else now - then
        assert sum(room.progress.spent.values()) == led


@given(workshops, waits)
def test_a_question_of_any_length_returns_to_the_same_place(workshop, length):
    for room, now in play(workshop):
        asked = apply(room, Command(do="ask", text="Well?"), now, {})
        before, after = room.snapshot(now), apply(asked, Command(do="next"), now + length, {}).snapshot(now + length)
        assert (after["state"], place(after, now + length)) == (before["state"], place(before, now))
