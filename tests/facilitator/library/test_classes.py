"""Classes in the library, and the practices that they include."""

import re

import pytest

SITTING = "# Sitting\nCredit: after my teacher\n\n> Slowly.\nSit down.\n\n[pace timed]\n[silence 10 min]"
EVENING = "# Evening\n\n## Practice\n[practice] sitting\n\n## Talk\n[activity 20 min] Why?"


def refusal_to_open(facilitator, text):
    """The script is saved whole, and says why it cannot be led."""
    saved = facilitator.save(text)
    reply = facilitator.http.post("/api/rooms", json={"script": saved["id"]})
    assert (saved["text"], reply.status_code, reply.json["error"]) == (text, 400, "bad_script")
    assert saved["warnings"][0]["message"] in reply.json["message"]
    assert facilitator.http.get(f"/api/scripts/{saved['id']}/download").text == text
    return reply.json["message"]


def shelf(facilitator, name):
    """Each script's title, and the rest of what the library says of it."""
    section = facilitator.http.get("/console").text.partition(f'<section id="{name}"')[2].partition("</section>")[0]
    return [re.findall(r">([^<>\s][^<>]*)<", item) for item in re.findall(r"<li>.*?</li>", section, re.DOTALL)]


def test_a_class_holds_the_steps_notes_and_credit_of_its_practice_but_not_its_pace(facilitator):
    facilitator.save(SITTING)

    saved = facilitator.save(EVENING)

    assert saved["steps"] == [
        {"kind": "say", "text": "Sit down.", "note": "Slowly.", "section": "Practice"},
        {"kind": "silence", "seconds": 600, "section": "Practice", "pace": "timed"},
        {"kind": "activity", "text": "Why?", "seconds": 1200, "section": "Talk"},
    ]
    assert "after my teacher" in facilitator.http.get(f"/console/scripts/{saved['id']}").text


@pytest.mark.both_databases
def test_a_class_follows_its_practice_and_a_room_keeps_its_own_copy(facilitator):
    practice = facilitator.save(SITTING)
    room = facilitator.open(EVENING)

    facilitator.http.put(f"/api/scripts/{practice['id']}", json={"text": "# Sitting\nStand.", "version": 1})

    assert facilitator.http.get(f"/api/scripts/{room.script_id}").json["steps"][0]["text"] == "Stand."
    assert shelf(facilitator, "classes")[0][:2] == ["Evening", "20 min"]
    assert room.join().latest("welcome")["steps"][0]["text"] == "Sit down."


def test_a_missing_practice_is_named_with_its_line(facilitator):
    assert "Line 4: Your library has no script called “sitting”" in refusal_to_open(facilitator, EVENING)


def test_a_title_that_two_scripts_have_is_not_guessed(facilitator):
    facilitator.save(SITTING)
    facilitator.save("# SITTING!\nStand.")

    assert "Line 4: More than one script" in refusal_to_open(facilitator, EVENING)


def test_a_circle_is_named_with_its_line(facilitator):
    facilitator.save("# Sitting\nSit.\n\n[practice] Evening")

    assert re.search("Line 4: In “sitting”, line 4: “Evening” would .* circle", refusal_to_open(facilitator, EVENING))


def test_practices_that_pass_the_limit_on_steps_are_named_with_their_line(facilitator):
    facilitator.save("# Long\n\n" + "Breathe.\n\n" * 900)

    assert "Line 4: With “Long”, this script would pass 2,000" in refusal_to_open(
        facilitator, "# All\n" + "[practice] Long\n" * 3
    )


def test_practices_that_multiply_or_go_too_deep_are_refused(facilitator):
    facilitator.save("# Level 0\nBreathe.")
    for level in range(1, 12):
        facilitator.save(f"# Level {level}\n[practice] Level {level - 1}")
        facilitator.save(f"# Wide {level}\n" + f"[practice] {f'Wide {level - 1}' if level > 1 else 'Level 0'}\n" * 50)

    assert "more than 10 practices deep" in refusal_to_open(facilitator, "# Deep\n[practice] Level 11")
    assert "2,000 steps" in refusal_to_open(facilitator, "# Broad\n[practice] Wide 8")


@pytest.mark.both_databases
def test_including_never_reaches_another_teachers_scripts(facilitator):
    other = facilitator.add_teacher("Second")
    other.post("/api/scripts", json={"text": SITTING})

    assert "no script called" in refusal_to_open(facilitator, EVENING)
    assert "Sit" not in facilitator.http.post("/api/drafts/read", json={"text": EVENING}).text
    assert "Sit down." in other.post("/api/scripts", json={"text": EVENING}).text


def test_her_own_script_with_a_built_in_title_still_opens_and_leaves_the_built_in_class_alone(facilitator):
    own = facilitator.open("# The breath\nMy own words.")
    built_in = facilitator.open(script="second-evening")

    assert "My own words." in str(own.join().events)
    assert "My own words." not in str(built_in.join().events)


@pytest.mark.both_databases
def test_the_library_lists_length_language_and_description_with_the_last_used_first(facilitator, clock):
    facilitator.save(
        "# Abend\n[about] Für müde Tage.\n\nSetz dich bequem hin, und spüre den Boden unter dir.\n\n[silence 5 min]"
    )
    clock.advance(seconds=1)
    facilitator.open(script="kind-wishes")
    facilitator.open(script="second-evening")
    clock.advance(seconds=1)
    facilitator.open(script="tour", rehearsal=True)

    first, second, *_ = shelf(facilitator, "practices")
    assert (first[:2], second) == (["Kind wishes", "15 min · English"], ["Abend", "5 min · German", "Für müde Tage."])
    assert [title for title, *_ in shelf(facilitator, "classes")] == [
        "A second evening",
        "A workshop on self-forgiveness",
    ]
