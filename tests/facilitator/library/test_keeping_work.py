"""A teacher's scripts survive her own second thoughts, and her classes keep the practices that they meant."""

import re

import pytest
from sqlalchemy import update

from stillroom import bounds
from stillroom.store.database.connection import Database
from stillroom.store.database.tables import scripts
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


def rename(script, title):
    script.call("POST", "/rename", json={"title": title, "version": script.call("GET").json["version"]})


@pytest.fixture(params=["today's", "an earlier release's"])
def either_week(request, facilitator, week):
    if request.param != "today's":
        with facilitator.service(Database).writing() as connection:
            connection.execute(update(scripts).values(pins="{}"))
    return week


def test_a_class_waits_for_its_deleted_practice_until_that_is_gone_for_good(facilitator, rest, either_week):
    rest.call("DELETE")
    facilitator.save("# Rest\nSomething else.")
    assert (spoken(either_week), "“Rest” was deleted" in either_week.page("print")) == ([], True)

    rest.call("POST", "/undelete")
    assert spoken(either_week) == ["Lie down."]

    rest.call("DELETE")
    rest.call("POST", "/purge")
    assert spoken(either_week) == ["Something else."]


def test_a_class_that_comes_back_after_a_rename_keeps_its_practice(facilitator, rest, either_week):
    either_week.call("DELETE")
    rename(rest, "The breath")
    facilitator.save("# Rest\nSomething else.")

    either_week.call("POST", "/undelete")

    assert (spoken(either_week), rest.call("GET", "/classes").json["classes"]) == (["Lie down."], ["Week"])


def test_an_earlier_version_and_a_copy_from_another_tab_keep_a_renamed_practice(facilitator, rest, either_week):
    rename(rest, "The breath")
    facilitator.save("# Rest\nSomething else.")

    from_the_other_tab = {"text": CLASS, "as_copy": True, "original": {"id": either_week.id, "version": 1}}
    copy = Studio(facilitator, id=facilitator.http.post("/api/scripts", json=from_the_other_tab).json["id"])
    either_week.call("POST", "/go-back", json={"to": 1, "version": 2})

    assert spoken(either_week) == spoken(copy) == ["Lie down."]


def test_an_old_title_that_is_typed_afresh_means_the_script_that_has_it_now(facilitator, rest, week):
    rename(rest, "The breath")
    facilitator.save("# Rest\nSomething else.")

    week.edit(CLASS)

    assert spoken(week) == ["Something else."]


def test_a_class_keeps_two_practices_when_one_takes_the_others_title(facilitator, rest):
    facilitator.save("# Walk\nStand up.")
    both = Studio(facilitator, "# Both\n[practice] Rest\n\n[practice] Walk")

    rename(rest, "Walk")
    rename(rest, "Lying")

    assert spoken(both) == ["Lie down.", "Stand up."]


def test_a_class_of_practices_alone_can_be_copied(facilitator, rest):
    copy = Studio(facilitator, "# Evening\n[practice] Rest").call("POST", "/copy").json

    assert (copy["title"], [step["text"] for step in copy["steps"]]) == ("Evening (my copy)", ["Lie down."])


def test_a_practice_that_is_swapped_while_deleted_no_longer_goes_home(facilitator, rest, week):
    facilitator.save("# Walk\nStand up.")
    week.send_home(rest)
    rest.call("DELETE")

    week.edit(CLASS.replace("Rest", "Walk"))
    rest.call("POST", "/undelete")

    handout = week.call("GET", "/handout").text
    assert ("Stand up." in handout, "Lie down." in handout) == (True, False)
