"""A teacher's scripts survive her own second thoughts, and her classes keep the practices that they meant."""

import re

import pytest

from stillroom import bounds
from tests.support.sound import Studio
from tests.support.workshop import plain

CLASS = "# Week\n## Sitting\n[practice] Rest\n\n## Talk\n[activity 5 min] Talk"


def spoken(script):
    return [step["text"] for step in script.call("GET").json["steps"] if step["kind"] == "say"]


@pytest.fixture
def rest(facilitator):
    return Studio(facilitator, "# Rest\nLie down.")


@pytest.fixture
def week(facilitator, rest):
    return Studio(facilitator, CLASS)


@pytest.mark.both_databases
@pytest.mark.parametrize("in_the_editor", [False, True])
def test_classes_follow_a_rename_even_when_the_old_title_is_reused(facilitator, rest, week, in_the_editor):
    if in_the_editor:
        rest.edit("# The breath\nLie down.")
    else:
        rest.call("POST", "/rename", json={"title": "The breath", "version": 1})
    facilitator.save("# Rest\nSomething else.")

    assert week.call("GET").json["text"] == CLASS.replace("Rest", "The breath")
    assert spoken(week) == ["Lie down."]


def test_a_class_keeps_its_practice_when_another_script_takes_the_title(facilitator, rest, week):
    other = Studio(facilitator, "# rest!\nSomething else.")
    week.edit(f"{CLASS}\n\nGoodbye.")
    copy = Studio(facilitator, id=week.call("POST", "/copy").json["id"])
    preview = facilitator.http.post(f"/api/drafts/read?script={week.id}", json={"text": CLASS}).text

    assert spoken(week) == spoken(copy) == ["Lie down.", "Goodbye."]
    assert "More than one" not in preview
    assert [script.call("GET", "/classes").json["classes"] for script in (rest, other)] == [
        ["Week", "Week (my copy)"],
        [],
    ]


@pytest.mark.both_databases
def test_a_deleted_script_can_come_back_for_30_days_and_no_run_sheet_guesses_meanwhile(facilitator, rest, week, clock):
    rest.set_homework("Sit daily.")
    rest.call("DELETE")
    assert ("would be wrong" in week.page("run-sheet"), rest.attempt("GET").status_code) == (True, 404)
    assert "Recently deleted" in facilitator.http.get("/console").text
    clock.advance(days=29)
    facilitator.do_chores()
    assert "kept until 14 February 2027" in facilitator.http.get(f"/console/scripts/{rest.id}").text

    rest.call("POST", "/undelete")

    assert (spoken(week), "Sit daily." in rest.page("home")) == (["Lie down."], True)
    rest.call("DELETE")
    clock.advance(days=30)
    facilitator.do_chores()
    assert (rest.attempt("POST", "/undelete").status_code, b"Sit daily." in facilitator.stored) == (404, False)


@pytest.mark.both_databases
def test_the_last_20_versions_are_kept_and_going_back_can_be_undone(rest):
    for number in range(2, bounds.VERSIONS_KEPT + 3):
        rest.call("PUT", json={"text": f"# Rest\nVersion {number}.", "version": number - 1})
    assert rest.attempt("POST", "/go-back", json={"to": 1, "version": 22}).status_code == 404
    assert rest.attempt("POST", "/go-back", json={"to": 2, "version": 21}).json["error"] == "stale"

    rest.call("POST", "/go-back", json={"to": 2, "version": 22})

    assert (spoken(rest), "Version 22." in plain(rest.page("versions"))) == (["Version 2."], True)


def test_a_copy_whose_practices_are_swapped_sends_home_its_own(facilitator, rest, week):
    extra = Studio(facilitator, "# Extra\nFor busy days.")
    facilitator.save("# Walk\nStand up.")
    week.send_home(rest, extra, week)
    copy = Studio(facilitator, id=week.call("POST", "/copy").json["id"])

    copy.edit(CLASS.replace("Rest", "Walk").replace("Week", "Week two"))

    def titles(script):
        return re.findall(r'id="title-\d" dir="auto">(.*?)<', script.call("GET", "/handout").text)

    assert (titles(week), titles(copy)) == (["Rest", "Extra", "Week"], ["Walk", "Extra", "Week two"])
