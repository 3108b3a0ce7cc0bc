"""Scores and changes, from the box to the review and the exports."""

import csv
import io
import re

import openpyxl
import pytest

from tests.support.workshop import plain

RATING = "[scale 1-5 Not at all / Completely] How settled?"
QUESTIONNAIRE = "[scale 1-5] Lately\n- I was patient\n- I dwelt (reversed)"


def asked_twice(facilitator, scale=RATING, **options):
    room = facilitator.open(f"{scale}\n\n{scale}", **options).start()
    room.do("next")
    return room


@pytest.mark.both_databases
def test_the_statistics_are_those_of_students_own_example(facilitator):
    """Extra hours of sleep of ten patients under two drugs (Student, 1908), as R's `t.test` works them out."""
    first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
    room = asked_twice(facilitator, "[scale -2 to 6] Extra hours\n- Last night")
    room.rate(0, first)
    room.rate(1, second, changes=[after - before for before, after in zip(first, second, strict=True)])
    assert [(question["scale"], question["change"]) for question in room.questions] == [(None, None)] * 2

    room.do("end")

    before, after = room.questions
    assert (before["scale"], before["change"]) == (pytest.approx({"n": 10, "mean": 0.75, "sd": 1.789010}), None)
    assert after["scale"] == pytest.approx({"n": 10, "mean": 2.33, "sd": 2.002249})
    assert after["change"] == pytest.approx({"n": 10, "mean": 1.58, "low": 0.7001142, "high": 2.4598858}, abs=1e-7)
    assert (
        "The average score was 0.75 at first, from 10 answers, and then 2.33, from 10 answers. For the 10 people who "
        "answered both times, scores rose by 1.58 points on average (95% confidence interval +0.7 to +2.46)."
    ) in room.page("review")


@pytest.mark.parametrize(
    "sent",
    [{"score": 0.99}, {"score": 5.01}, {"change": 4.01}, {"change": -5}, {"score": "3"}, {"score": True}, {},
     {"score": float("nan")}, {"score": 3, "change": 1}, {"score": 3, "text": "Hi"}, {"choice": 1}],
)  # fmt: skip
def test_what_is_no_score_or_change_is_refused(facilitator, sent):
    room = facilitator.open(RATING).start()

    assert (room.join().answer(0, **sent).status_code, room.questions[0]["count"]) == (400, 0)


def test_other_questions_take_no_score_or_change(facilitator):
    room = facilitator.open("[reflect] Well?", minimum=1).start()

    assert [room.join().answer(0, **sent).status_code for sent in ({"score": 1}, {"change": 1})] == [400, 400]


def test_one_answer_has_no_spread_and_no_interval(facilitator):
    room = asked_twice(facilitator, minimum=1)
    room.rate(1, [2], changes=[-1])
    room.do("end")

    assert room.questions[1]["scale"] == {"n": 1, "mean": 2, "sd": None}
    assert room.questions[1]["change"] == {"n": 1, "mean": -1, "low": None, "high": None}
    assert "For the one person who answered both times, the score fell by 1 point." in room.page("review")


@pytest.mark.both_databases
def test_too_few_changes_are_erased_without_asking_and_too_few_scores_are_not(facilitator):
    room = asked_twice(facilitator)
    room.rate(0, [1, 2])
    phone, *_ = room.rate(1, [3, 4, 5], changes=[2, 2])

    assert room.attempt("end").json["steps"] == [0]
    room.do("close", step=1)

    assert (room.questions[1]["scale"]["n"], room.questions[1]["change"]) == (3, None)
    assert phone.post("/api/answers/check", step=1, receipt=phone.receipt((1, "change"))).json == {"stored": False}
    assert "Too few people had a first score" in room.page("review")


@pytest.mark.both_databases
def test_a_change_can_be_edited_retried_and_withdrawn_and_never_stands_below_the_minimum(facilitator):
    room = asked_twice(facilitator)
    one, two, *_ = room.rate(1, [1, 2, 3, 4], changes=[-4, 3, 1, 1])
    one.answer(1, score=5)
    one.send_change(1, 1)
    room.do("end")
    version = room.get("/cards").headers["X-Version"]
    assert [one.send_change(1, change).status_code for change in (1, 2)] == [200, 409]
    assert (room.questions[1]["scale"]["mean"], room.questions[1]["change"]["mean"]) == (3.5, 1.5)

    two.withdraw_change(1)
    assert room.questions[1]["change"] == {"n": 3, "mean": 1, "low": 1, "high": 1}
    assert room.get("/cards").headers["X-Version"] != version
    one.withdraw_change(1)
    assert room.questions[1]["change"] is None


def test_a_rating_is_shown_like_a_poll_and_a_questionnaire_is_not(facilitator):
    room = facilitator.open(f"{RATING}\n\n{QUESTIONNAIRE}").start()
    room.do("next")
    phone, *_ = room.rate(0, [1, 4, 4])
    room.rate(1, [1.5, 2.49, 5])
    for step in (0, 1):
        room.do("close", step=step)

    assert room.do("show", step=0)["showing"]["totals"] == [1, 0, 0, 2, 0]
    assert room.attempt("show", step=1).json["error"] == "not_allowed"
    phone.withdraw(0)
    assert (room.snapshot["showing"], room.attempt("show", step=0).json["error"]) == (None, "below_minimum")


def test_the_charts_say_in_words_what_they_draw(facilitator):
    room = asked_twice(facilitator, '[scale 0-2 <i>No</i> / "Yes"] Calm?')
    room.rate(0, [0, 0, 1])
    room.rate(1, [0, 2, 2], changes=[0, 2, 1])
    room.do("end")

    chart = room.get("/cards").json["questions"][1]["chart"]

    assert re.findall(r'role="img" aria-label="(.*?)"', chart) == [
        "Before: 2 answers at 0, 1 answer at 1, 0 answers at 2. After: 1 answer at 0, 0 answers at 1, 2 answers at 2. ",
        "Average change +1, with an interval from −1.48 to +3.48.",
    ]
    assert ("leaves room for no change" in chart, "<i>" in chart) == (True, False)


def test_exports_gain_columns_after_todays_and_a_fall_stays_a_number(facilitator):
    room = asked_twice(facilitator, QUESTIONNAIRE)
    room.rate(1, [1, 1.5, 3.5], changes=[-1, -2, -3])
    room.do("end")

    header, *rows = csv.reader(io.StringIO(room.get("/export.csv").data.decode("utf-8-sig")))
    *_, in_excel = openpyxl.load_workbook(io.BytesIO(room.get("/export.xlsx").data)).active.values

    assert header == ["question", "kind", "answer", "count", "share", "theme", "starred", "mean", "sd", "low", "high"]
    assert [row[3] for row in rows[-7:-2]] == ["1", "1", "0", "1", "0"]
    assert rows[-2:] == [
        ["Lately", "scale", "Score", "3", "", "", "", "2.0", "1.3229", "", ""],
        ["Lately", "scale", "Change", "3", "", "", "", "-2.0", "", "-4.4841", "0.4841"],
    ]
    assert in_excel[7:] == (-2, None, -4.4841, 0.4841)
    assert room.get("/export.json").json["questions"][1]["items"][1] == {"text": "I dwelt", "reversed": True}
    assert "scores fell by 2 points" in room.get("/export.md").text


def test_any_of_her_rooms_can_be_compared_and_a_scale_gives_its_average(facilitator):
    rooms = [facilitator.open(f"# Week {week}\n{RATING}").start() for week in (1, 2)]
    for room, scores in zip(rooms, ([1, 2, 2], [4, 4, 5]), strict=True):
        room.rate(0, scores)
        room.do("end")

    page = plain(rooms[0].page(f"compare?room={rooms[0].id}&room={rooms[1].id}"))

    assert ("1.67" in page, "4.33" in page, "4.33" in rooms[0].page("compare")) == (True, True, False)


def test_before_is_the_first_asking_that_enough_answered_and_a_remote_sees_no_other_room(facilitator):
    course = facilitator.start_course()
    for scores in ([5], [1, 1, 2]):
        earlier = course.open(RATING).start()
        phones = earlier.rate(0, scores)
        earlier.do("end", erase=True)
    room = course.open(RATING).start()
    room.rate(0, [3, 3, 3])
    room.do("close", step=0)
    cards = room.get("/cards")

    assert "1.33 at first" in cards.json["questions"][0]["finding"]
    assert "1.33" not in room.remote().get(f"{room.api}/cards").text
    phones[0].withdraw(0)
    fresh = facilitator.http.get(f"{room.api}/cards", headers={"X-Known-Version": cards.headers["X-Version"]})
    assert "has too few answers, so its average is not given" in fresh.json["questions"][0]["finding"]
