"""The sponsor learns nothing of fewer people than the minimum."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from facilitator.report.pooling import pooled_options, pooled_points

COUNTS = st.lists(st.integers(0, 6), min_size=2, max_size=11)


def report_of(facilitator, question, answers):
    room = facilitator.open(question).start()
    for content in answers:
        room.join().answer(0, **content)
    room.do("end")
    facilitator.http.put(f"{room.api}/report", json={"step": 0, "included": True})
    return room


def test_a_theme_is_printed_only_while_it_has_the_minimum_of_cards(facilitator):
    room = report_of(facilitator, "[reflect] Well?", [{"text": text} for text in "abcde"])
    cards = [card["id"] for card in room.board["cards"]]
    room.call("POST", "/themes", step=0, name="Pregnancy loss", cards=cards[:1])
    room.call("POST", "/themes", step=0, name="Weariness", cards=cards[1:4])
    assert [name in room.page("report") for name in ("Pregnancy loss", "Weariness")] == [False, True]

    room.call("PATCH", f"/cards/{cards[1]}", step=0, hidden=True)

    assert "Weariness" not in room.page("report")


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        (["calm", "Calm", "calm.", "bereaved", "tired", "tired"], [[{"count": 3, "text": "calm"}]]),
        (["bereaved", "tired", "tired"], []),
    ],
)
def test_a_word_is_printed_only_if_the_minimum_of_people_wrote_it(facilitator, words, printed):
    page = report_of(facilitator, "[word] One word", [{"text": word} for word in words]).page("report")

    assert list(map(json.loads, re.findall(r'class="cloud-words">(.*?)</script>', page))) == printed
    assert ("bereaved" in page, "No word was written by 3 or more" in page) == (False, not printed)


def test_options_that_few_chose_are_counted_together(facilitator):
    votes = [{"choice": choice} for choice in (0, 0, 0, 0, 1, 1, 1, 2)]
    page = report_of(facilitator, "[poll] Which?\n- Rest\n- Respect\n- Revenge\n- Tea", votes).page("report")

    rows = [" ".join(re.sub("<.+?>", " ", row).split()) for row in re.findall("<tr>.+?</tr>", page, re.DOTALL)]
    assert rows == ["Rest 4", "Tea 0", "Respect or Revenge 4"]


def test_a_chart_has_no_column_for_one_person_though_the_review_has(facilitator):
    room = report_of(facilitator, "[scale 1-5] How?", [{"score": score} for score in (1, 2, 2, 4, 4, 4, 5)])

    assert "Answers: 3 answers at 1 to 2, 4 answers at 4 to 5." in room.page("report")
    assert re.findall(r'class="count".*?>(\d+)<', room.page("report")) == ["3", "4"]
    assert "1 answer at 5" in room.page("review")
    assert "A wide bar counts" in room.page("report")


def test_no_chart_is_drawn_that_would_be_one_wide_bar(facilitator):
    page = report_of(facilitator, "[scale 1-5] How?", [{"score": score} for score in (5, 4, 5)]).page("report")

    assert ("4.67" in page, 'class="chart"' in page) == (True, False)


def test_a_caution_gives_no_count_of_phones_below_the_minimum(facilitator):
    room = facilitator.open("[scale 1-5] How?").start()
    phone = room.join()
    for letter in "abc":
        phone.answer(0, score=3, receipt=letter * 32)
    room.do("end")

    assert ("than the 1 phone" in room.page("review"), "than the phones seen" in room.page("report")) == (True, True)


@given(COUNTS, st.integers(1, 5))
def test_pooling_loses_nobody_and_leaves_no_count_below_the_minimum(counts, minimum):
    counts[0] += max(0, minimum - sum(counts))
    rows = pooled_options(range(len(counts)), counts, minimum)
    runs = pooled_points(counts, minimum)

    assert sorted(option for options, _ in rows for option in options) == list(range(len(counts)))
    assert all(
        total == sum(counts[option] for option in options) and not 0 < total < minimum for options, total in rows
    )
    assert all(run.count == sum(counts[run.first : run.last + 1]) >= minimum for run in runs)
    assert sum(run.count for run in runs) == sum(counts)
