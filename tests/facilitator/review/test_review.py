"""Reading and arranging a room's answers, and removing them for good."""

import re

import pytest

from tests.support.workshop import UNWRITTEN

TEXTS = ["My chest softened.", "A tight chest, softening.", "So tired.", "Tired of it all.", "The rain outside."]


@pytest.fixture
def room(facilitator):
    return facilitator.finished_room(TEXTS)


def test_recurring_words_count_cards_and_join_forms_of_a_word(room):
    words = {entry["word"][:6]: len(entry["cards"]) for entry in room.board["words"]}

    assert words == {"chest": 2, "soften": 2, "tired": 2}


@pytest.mark.both_databases
def test_a_hidden_card_leaves_the_review_every_export_and_the_recurring_words(facilitator, room):
    room.call("PATCH", f"/cards/{room.card('So tired.')['id']}", step=0, hidden=True)

    pages = [room.get(f"/export.{kind}").text for kind in ("csv", "json", "md")] + [room.page("print")]

    assert all("Tired of it all" in page and "So tired" not in page for page in [*pages, room.get("/review").text])
    assert "tired" not in [entry["word"] for entry in room.board["words"]]


@pytest.mark.both_databases
def test_a_blacked_out_phrase_leaves_cards_themes_and_the_file(facilitator):
    room = facilitator.finished_room(
        ["At the old\nBakery again", "the old bakery!", "the old bakeryman", "去了面包店吧"]
    )
    room.call("POST", "/themes", step=0, name="The old bakery")

    assert room.call("POST", "/black-out", phrase="old bakery") == {"cards": 2}
    assert room.call("POST", "/black-out", phrase="面包") == {"cards": 1}

    assert set(room.texts()) == {"At the █████ again", "the █████!", "the old bakeryman", "去了█████店吧"}
    assert facilitator.stored.lower().count(b"bakery") == 1


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.parametrize("released", [False, True])
def test_a_withdrawn_answer_leaves_the_review_the_exports_and_the_file(facilitator, released):
    room = facilitator.open("[reflect] Well?", minimum=2).start()
    phones = [room.join() for _ in range(120)]
    for number, phone in enumerate(phones):
        phone.answer(0, f"mark-{number:03} " + "so " * number)
    if released:
        room.do("end")

    for phone in phones[1:] + phones[-1:]:
        assert phone.withdraw(0).status_code == 200

    assert re.findall(rb"mark-\d+", facilitator.stored) == [b"mark-000"]
    assert room.questions[0]["count"] == 1
    assert room.get("/export.csv").text.count("mark-") == released


@pytest.mark.both_databases
def test_a_deleted_room_leaves_the_file_and_its_phones_see_it_end(facilitator):
    room = facilitator.open("[reflect] Well?").start()
    phone = room.join()
    phone.answer(0, "still in the box")
    room.call("PUT", "/notes", notes="a private note", version=UNWRITTEN)

    room.call("DELETE", "")

    assert not re.search(b"still in the box|a private note", facilitator.stored)
    assert (facilitator.http.get(room.api).status_code, phone.latest("room")["state"]) == (404, "ended")


@pytest.mark.both_databases
def test_a_room_expires_only_if_asked_to_and_phones_are_told(facilitator, clock):
    kept, expiring = facilitator.open("Hello."), facilitator.open("Hello.", delete_after_days=30)
    assert [room.join().latest("welcome")["delete_after_days"] for room in (kept, expiring)] == [None, 30]
    clock.advance(days=29)
    facilitator.do_chores()
    assert expiring.snapshot

    clock.advance(days=1)
    facilitator.restart()

    assert [facilitator.http.get(room.api).status_code for room in (kept, expiring)] == [200, 404]


def test_planned_and_actual_time_are_given_by_section(facilitator, clock):
    room = facilitator.open("## Sitting\n[silence 60s]\n\n## Walking\n[silence 2 min]", pace="timed").start()
    room.do("extend", seconds=30)
    clock.advance(seconds=135)
    room.do("end")
    clock.advance(days=1)

    assert re.findall(r"<td>([\d:]+)", room.page("review")) == ["1:00", "1:30", "2:00", "0:45", "3:00", "2:15"]


def test_the_sponsors_report_has_no_ones_words_or_choices(facilitator):
    room = facilitator.finished_room(TEXTS, choices=[0, 0, 1])
    room.call("POST", "/themes", step=0, name="Weariness", cards=[room.card(text)["id"] for text in TEXTS[2:]])
    room.suggest("Chest", TEXTS[:2])
    room.call("PUT", "/notes", notes="A quiet group.", audience="sponsor", version=UNWRITTEN)
    room.call("PUT", "/notes", notes="The one by the window wept.", version=UNWRITTEN)

    summary = room.page("report")

    assert all(part in summary for part in ("Weariness", "A quiet group.", "5 answers", "3 answers"))
    assert not re.search("chest|tired|rain|Respect|A lift|window", summary, re.IGNORECASE)


@pytest.mark.both_databases
def test_rooms_of_one_script_are_compared_as_totals(facilitator, clock):
    first = facilitator.finished_room(TEXTS, choices=[0, 0, 0, 1])
    clock.advance(days=1)
    facilitator.finished_room(TEXTS[:3], choices=[1, 1, 1], script=first.script_id)
    facilitator.finished_room(TEXTS, choices=[0, 0, 0])

    page = first.page("compare")

    assert re.findall(r"<td>(\d+)", page) == ["5", "3", "3", "1", "4", "0", "3", "3"]
    assert "tired" not in page


def test_compare_rounds_every_half_up_and_skips_rooms_that_never_started(facilitator):
    room = facilitator.finished_room([], choices=[0, *[1] * 7])
    waiting, abandoned = (facilitator.open(script=room.script_id) for _ in range(2))
    abandoned.do("end")

    page = room.page("compare")

    assert re.findall(r"\d+%", page) == ["13%", "88%"]
    assert [other.code in page for other in (room, waiting, abandoned)] == [True, False, False]


@pytest.mark.both_databases
def test_notes_based_on_an_older_version_are_refused_with_the_newer(facilitator, room):
    version = room.call("PUT", "/notes", notes="First.", version=UNWRITTEN)["version"]
    for _ in range(2):  # The second is a retry, after a lost reply.
        room.call("PUT", "/notes", notes="Second.", version=version)

    late = facilitator.http.put(f"{room.api}/notes", json={"notes": "Third.", "version": version})

    assert (late.status_code, late.json["newer"]["text"], room.get("/export.json").json["notes"]) == (
        409,
        "Second.",
        "Second.",
    )


def test_a_remote_reads_no_hidden_card(facilitator):
    room = facilitator.open("[reflect] Well?").start()
    for text in TEXTS:
        room.join().answer(0, text)
    room.do("close", step=0)
    room.call("POST", "/themes", step=0, name="Weather", cards=[room.card("The rain outside.")["id"]])
    room.call("PATCH", f"/cards/{room.card('The rain outside.')['id']}", step=0, hidden=True)

    read = room.remote().get(f"{room.api}/cards").text

    assert ("So tired" in read, "rain" in read, "Weather" in read) == (True, False, False)
    assert room.card("The rain outside.")["hidden"]


def test_a_poll_that_withdrawals_took_below_its_minimum_cannot_be_shown(facilitator):
    room = facilitator.open("[poll] Which?\n- A\n- B").start()
    phones = [room.join() for _ in range(4)]
    for phone in phones:
        phone.answer(0, choice=0)
    room.do("close", step=0)
    phones[0].withdraw(0)
    assert room.do("show", step=0)["showing"]["totals"] == [3, 0]

    phones[1].withdraw(0)

    assert (room.attempt("show", step=0).json["error"], room.snapshot["showing"]) == ("below_minimum", None)


@pytest.mark.both_databases
def test_console_and_review_say_when_answers_outnumber_the_most_phones_seen(facilitator):
    room = facilitator.open("[poll] Which?\n- A\n- B").start()
    *leaving, stuffer = (room.join() for _ in range(3))
    for phone in (*leaving, stuffer):
        phone.answer(0, choice=0)
    for phone in leaving:
        phone.leave()
    assert "most_phones" not in room.console().latest("counts") | room.questions[0]

    stuffer.answer(0, choice=1, receipt="a" * 32)

    assert room.console().latest("counts")["most_phones"] == 3
    room.do("end")
    facilitator.do_chores()
    facilitator.restart()
    pages = [*map(room.page, ("review", "print", "report")), room.get("/export.md").text]
    assert all("more answers than the 3 phones" in page for page in pages)
    assert room.questions[0]["most_phones"] == 3


@pytest.mark.both_databases
def test_ungrouping_can_be_undone_but_brings_back_no_withdrawn_word(facilitator):
    room = facilitator.open("[reflect] Well?").start()
    phones = {text: room.join() for text in ("grief and rain", "grief, rain", "more rain", "calm")}
    for text, phone in phones.items():
        phone.answer(0, text)
    room.do("end")
    room.suggest("Grief, rain", ["grief and rain", "grief, rain", "more rain"])
    undo = room.call("DELETE", f"/themes/{room.board['themes'][0]['id']}")["undo"]
    phones["grief, rain"].withdraw(0)

    for _ in range(2):
        room.call("POST", "/themes/undo", **undo)

    assert room.theme_names == ["Rain"]
    assert sorted(card["text"] for card in room.board["cards"] if card["theme"]) == ["grief and rain", "more rain"]


def test_undo_brings_back_no_phrase_that_was_blacked_out_meanwhile(facilitator):
    room = facilitator.finished_room(["On the hospice ward", "rain", "calm"])
    room.call("POST", "/themes", step=0, name="Hospice ward", cards=[room.card("On the hospice ward")["id"]])
    undo = room.call("DELETE", f"/themes/{room.board['themes'][0]['id']}")["undo"]
    room.call("POST", "/black-out", phrase="hospice ward")

    room.call("POST", "/themes/undo", **undo)

    assert (room.theme_names, b"ospice" in facilitator.stored) == (["#1"], False)


def test_suggesting_again_keeps_the_cards_that_she_moved(facilitator):
    room = facilitator.finished_room(["rain", "more rain", "sun", "more sun", "calm"])
    room.suggest("Rain", ["rain", "more rain"])
    rain = room.card("rain")["theme"]
    for text, theme in (("calm", rain), ("more rain", None)):
        room.call("PATCH", f"/cards/{room.card(text)['id']}", step=0, theme=theme)

    room.suggest("Weather", ["sun", "more sun"], basis={room.card(text)["id"]: text for text in ("sun", "more sun")})

    names = {theme["id"]: theme["name"] for theme in room.board["themes"]}
    assert [names.get(room.card(text)["theme"]) for text in ("calm", "more rain", "sun")] == ["Rain", None, "Weather"]
