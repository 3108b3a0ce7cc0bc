"""The real voice, and what happens without it."""

import sys

import pytest

from stillroom.media.sound.outline import take_key
from stillroom.script.built_in import practices
from tests.support.server import QuickServer, run
from tests.support.sound import MAKING_SECONDS, Studio, an_mp3, audio_files, kept_sentences, listen, tags_of
from tests.support.waiting import eventually
from tests.support.workshop import run_here

pytestmark = pytest.mark.slow

SCRIPT = """# Evening
Credit: From our own class

> This note is much longer than anything that is spoken, so a recording that held it would be too long by far.
Let your shoulders drop.

[silence 12 s]

[reflect] What did you notice, as you sat there and let your shoulders drop?

Now come back to the room.

[silence 30 s]

[bell]
"""
LONG = "[bell x108]\n" * 30
GERMAN = "Atme ruhig ein und wieder aus, und spüre den Boden unter deinen Füßen."
STEP = "Let your shoulders drop away from your ears, and feel the weight of your hands."


def test_the_real_voice_speaks_keeps_silence_and_rings_where_the_script_says(voice, tmp_path):
    (tmp_path / "evening.md").write_text(SCRIPT)

    spoken = run("speak", "evening.md", "evening.mp3", cwd=tmp_path)

    assert spoken.stdout.startswith("Saved evening.mp3. It lasts "), spoken.stderr
    mp3 = (tmp_path / "evening.mp3").read_bytes()
    first, second, bell = listen(mp3, gap=2)
    for speech in (first, second):
        assert 1 < speech.ends - speech.starts < 3
        assert speech.purity < 0.4
    assert (second.starts - first.ends, bell.starts - second.ends) == pytest.approx((12, 30), abs=0.5)
    assert (bell.pitch, bell.purity > 0.6) == (260, True)
    label = "Read by a computer voice"
    assert tags_of(mp3) == {"TIT2": "Evening", "TPE1": f"From our own class · {label}", "COMM": label}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["evening.md", "evening.mp3"]


@pytest.mark.parametrize(
    ("text", "out", "cause"),
    [
        (GERMAN, "old.mp3", "is in German"),
        ("Rest.", "old.wav", "ends in .mp3"),
        ("Rest.", "nowhere/old.mp3", "no folder nowhere"),
        ("[reflect] Well?", "old.mp3", "no speech or bell"),
    ],
)
def test_speak_names_the_cause_and_leaves_an_earlier_file_alone(tmp_path, monkeypatch, text, out, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "script.txt").write_text(text, encoding="utf-8")
    (tmp_path / "old.mp3").write_text("earlier")

    refused = run_here("speak", "script.txt", out)

    assert (refused.exit_code, cause in refused.stderr) == (1, True), refused.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["old.mp3", "script.txt"]
    assert (tmp_path / "old.mp3").read_text() == "earlier"


def test_a_made_voice_is_labelled_wherever_it_is_offered(facilitator):
    studio, course = Studio(facilitator, "# Rest\n[bell]"), facilitator.start_course()
    assert studio.make("built_in") == {"state": "idle"}
    room = studio.open(course=course.id)
    room.call("PATCH", "", shared=True)

    offer = facilitator.stranger.get(f"/r/{room.code}/take-home/offer").text
    (week,) = facilitator.stranger.get(f"/r/{course.code}/course.json").json["weeks"]

    assert week["practices"][0]["sound"]["is_computer_voice"]
    assert all("Read by a computer voice" in page for page in [offer, studio.page("recording"), room.page("home")])
    assert "Rest (computer voice).mp3" in studio.call("GET", "/recording").headers["Content-Disposition"]


def test_making_shows_progress_and_cancelling_keeps_the_recording_before(facilitator):
    studio, waiting = Studio(facilitator, LONG).upload(an_mp3()), Studio(facilitator, "[bell]")
    studio.call("POST", "/making", json={"voice": "built_in"})
    eventually(lambda: studio.making.get("share", 0) > 0, MAKING_SECONDS)
    waiting.call("POST", "/making", json={"voice": "built_in"})
    assert (studio.making["state"], waiting.making["state"]) == ("making", "waiting")

    assert studio.call("DELETE", "/making").json == {"state": "idle"}

    eventually(lambda: waiting.making == {"state": "idle"}, MAKING_SECONDS)
    assert (studio.recording, listen(waiting.recording, gap=2)[0].pitch) == (an_mp3(), 260)
    assert [path.suffix for path in audio_files(facilitator.data)] == [".mp3", ".mp3"]


def test_another_language_is_refused_before_any_download(facilitator, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    studio = Studio(facilitator, "Respira con calma y siente el peso de tu cuerpo sobre la silla.")

    failed = studio.make("built_in", download=True)

    assert (failed["cause"], failed["can_download"]) == ("no_voice", False)
    assert "speaks only English, and this script is in Spanish" in failed["why"]


def test_without_its_libraries_the_page_says_so_and_the_other_ways_work(facilitator, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    studio = Studio(facilitator, id=next(iter(practices())))

    refused = studio.attempt("POST", "/making", json={"voice": "built_in"})

    assert (refused.json["error"], "the extra “voice”" in refused.json["message"]) == ("no_model", True)
    assert "Have it read" not in studio.page("recording")
    assert studio.upload(an_mp3()).recording == an_mp3()


def test_it_is_offered_only_while_it_can_read_the_script_and_a_refusal_goes_with_its_cause(facilitator):
    studio = Studio(facilitator, GERMAN)
    assert "is in German" in studio.make("built_in")["why"]
    assert ("Have it read" in studio.page("recording"), "Read it aloud" in studio.page("recording")) == (False, True)
    assert studio.attempt("GET", f"/voice/{take_key(GERMAN)}").json["error"] == "no_voice"

    studio.edit("Respira con calma y siente el peso de tu cuerpo sobre la silla.")
    assert "is in Spanish" in studio.making["why"]
    studio.edit("Practise. Sabbe sattā sukhī hontu.")

    page = studio.page("recording")
    assert ("Have it read" in page, "only English" in page, studio.making) == (True, False, {"state": "idle"})


@pytest.mark.parametrize(("text", "cause"), [("[reflect] Well?", "no speech or bell"), ("[practice] Lost", "Line 1")])
def test_a_script_that_cannot_be_recorded_is_offered_only_a_file(facilitator, text, cause):
    page = Studio(facilitator, text).page("recording")

    assert [words in page for words in (cause, "Choose a file", "Have it read", "Read it aloud")] == [1, 1, 0, 0]


def test_a_step_is_heard_at_each_pace_and_nothing_is_kept(voice, facilitator):
    studio = Studio(facilitator, f"Welcome.\n\n{STEP}")

    usual, slowest = (
        listen(studio.call("GET", f"/voice/{take_key(STEP)}?pace={pace}").data, gap=2)[0]
        for pace in ("usual", "slowest")
    )

    assert 3 < usual.ends - usual.starts < (slowest.ends - slowest.starts) / 1.1
    assert (audio_files(facilitator.data), kept_sentences(facilitator.data)) == ([], {})
    refused = [studio.attempt("GET", path).json["error"] for path in ("/voice/gone", f"/voice/{take_key(STEP)}?pace=x")]
    assert refused == ["stale", "bad_request"]


def test_it_pauses_at_each_ellipsis_and_for_longer_at_a_slower_pace(voice, tmp_path):
    (tmp_path / "script.txt").write_text("Soften the forehead... the jaw... the neck... the hands.")

    run("speak", "script.txt", "out.mp3", "--pace", "slowest", cwd=tmp_path)

    assert len(listen((tmp_path / "out.mp3").read_bytes(), gap=1.4)) == 4


@pytest.mark.both_databases
def test_after_an_edit_only_what_is_new_is_spoken_and_after_a_change_of_pace_all_is(voice, facilitator):
    studio = Studio(facilitator, "Settle.\n\nRest here. Breathe.")
    studio.make("built_in")
    first = set(kept_sentences(facilitator.data).values())

    studio.edit("Settle.\n\nRest here. Smile.")
    studio.make("built_in")
    second = set(kept_sentences(facilitator.data).values())
    studio.make("built_in", pace="slower")
    slower = set(kept_sentences(facilitator.data).values())

    assert [len(first), len(second), len(slower), len(first & second), len(second & slower)] == [3, 3, 3, 2, 0]
    assert len(listen(studio.recording, gap=0.6)) == 3
    assert 'value="slower" selected' in studio.page("recording")


@pytest.mark.parametrize(
    "removal",
    [
        lambda studio: studio.call("DELETE", "/recording"),
        lambda studio: studio.call("DELETE"),
        lambda studio: studio.upload(an_mp3()),
    ],
    ids=["recording removed", "script deleted", "recording replaced"],
)
def test_what_was_spoken_goes_with_its_recording_or_script(voice, facilitator, removal):
    studio, another = Studio(facilitator, "Settle."), Studio(facilitator, "Rest.")
    another.make("built_in")
    of_the_other = kept_sentences(facilitator.data)
    studio.make("built_in")
    assert len(kept_sentences(facilitator.data)) == 2

    removal(studio)

    assert kept_sentences(facilitator.data) == of_the_other


def test_after_a_kill_it_goes_on_at_the_same_pace_with_what_it_had_spoken(voice, tmp_path):
    with QuickServer(tmp_path / "data") as server:
        script = "/scripts/" + server.save(f"Settle.\n\n{LONG[: len(LONG) // 15]}\nRest.")
        server.call(f"/api{script}/making", {"voice": "built_in", "pace": "slower"})
        before = eventually(lambda: kept_sentences(tmp_path / "data"), MAKING_SECONDS)
        server.kill()

        server.start()

        eventually(lambda: server.send("GET", f"/api{script}/recording").ok, MAKING_SECONDS)
        after = kept_sentences(tmp_path / "data")
        assert (len(after), before.items() <= after.items()) == (2, True)
        assert 'value="slower" selected' in server.send("GET", f"/console{script}/recording").text
