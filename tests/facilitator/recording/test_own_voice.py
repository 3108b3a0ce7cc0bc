"""A recording from the teacher's own takes."""

import numpy as np
import pytest

from stillroom.media.sound.outline import take_key
from tests.support.sound import Studio, a_take, as_file, audio_files, decoded, hum, hush, listen, tags_of

pytestmark = pytest.mark.slow

SCRIPT = """# Rückkehr — 帰る
Credit: After an old café song

> Say this only to yourself.
Settle.

[silence 7 s]

[reflect] Well?
[poll] Which?
- A
- B

[activity 20 min] Talk
[recess 10 min]

Breathe.

[silence 1 min]

[bell]
"""


def test_takes_are_trimmed_evened_and_set_between_the_silences_and_bells_of_the_script(facilitator):
    studio = Studio(facilitator, SCRIPT)
    studio.read("Settle.", a_take(2, pitch=400, level=0.02))
    studio.read("Breathe.", a_take(1, pitch=600, level=0.8))

    assert studio.make() == {"state": "idle"}

    settle, breathe, bell = listen(studio.recording, gap=2)
    assert (settle.pitch, breathe.pitch, bell.pitch) == (400, 600, 260)
    assert (settle.ends - settle.starts, breathe.ends - breathe.starts) == pytest.approx((2, 1), abs=0.1)
    assert (breathe.starts - settle.ends, bell.starts - breathe.ends) == pytest.approx((7, 60), abs=0.1)
    assert settle.starts < 1
    assert settle.loudness == pytest.approx(breathe.loudness, abs=1)
    assert tags_of(studio.recording) == {"TIT2": "Rückkehr — 帰る", "TPE1": "After an old café song"}


def test_only_speech_is_offered_to_be_read(facilitator):
    page = Studio(facilitator, SCRIPT).page("studio")

    offered = [words in page for words in ("Settle.", "Breathe.", "only to yourself", "Well?", "Which?", "Talk")]
    assert offered == [True, True, False, False, False, False]


def test_the_click_of_next_and_a_noisy_room_are_trimmed_off(facilitator):
    studio, click = Studio(facilitator, "One.\n\n[silence 5 s]\n\nTwo."), hum(0.02, 2000, 0.9)
    for words in ("One.", "Two."):
        studio.read(words, as_file(np.concatenate([click, hush(2, 0.004), hum(1), hush(2, 0.004), click])))
    studio.make()

    one, two = listen(studio.recording)
    assert two.starts - one.ends == pytest.approx(5, abs=0.3)


def test_after_an_edit_only_new_words_need_a_take_and_a_step_that_is_put_back_has_its_own(facilitator):
    studio = Studio(facilitator, "One.\n\nTwo.\n\nThree.")
    for words, pitch in [("One.", 400), ("Two.", 500), ("Three.", 600)]:
        studio.read(words, a_take(pitch=pitch))
    studio.make()
    assert "has changed" not in studio.page("recording")

    studio.edit("> A note.\nThree.\n\n[silence 3 s]\n\nTwo, slowly.\n\nOne.\n\nThree.")
    refused = studio.attempt("POST", "/making", json={"voice": "own"})
    assert (refused.status_code, refused.json["message"]) == (409, "This script has 1 step still to be read.")
    assert "has changed" in studio.page("recording")
    studio.read("Two, slowly.", a_take(pitch=700))
    studio.make()

    assert [heard.pitch for heard in listen(studio.recording)] == [600, 700, 400, 600]
    assert "has changed" not in studio.page("recording")
    studio.edit("Two.")
    studio.make()
    assert [heard.pitch for heard in listen(studio.recording)] == [500]


def test_a_step_read_again_replaces_its_take_and_takes_outlast_a_restart(facilitator):
    studio = Studio(facilitator, "One.")
    studio.read("One.", a_take(pitch=400))
    studio.read("One.", a_take(pitch=800))
    facilitator.restart()

    take = studio.call("GET", f"/takes/{take_key('One.')}").data
    assert [heard.pitch for heard in listen(take)] == [800]
    assert len(decoded(take)) < len(hum(1.5))
    assert len(audio_files(facilitator.data)) == 1


def test_a_copy_of_a_script_has_its_takes_and_outlasts_the_original(facilitator):
    original = Studio(facilitator, "One.")
    original.read("One.", a_take(pitch=500))
    copy = Studio(facilitator, id=original.call("POST", "/copy").json["id"])

    original.call("DELETE")
    copy.make()

    assert [heard.pitch for heard in listen(copy.recording)] == [500]


@pytest.mark.parametrize(
    ("take", "cause"),
    [
        (as_file(hush(2)), "Nothing was heard"),
        (as_file(np.zeros(0)), "Nothing was heard"),
        (as_file(hum(1), rate=44_100), "one channel at 22,050 Hz"),
        (as_file(np.stack([hum(1), hum(1)], axis=1)), "one channel at 22,050 Hz"),
        (as_file(np.full(22_050, np.nan), subtype="FLOAT"), "Nothing was heard"),
        (b"words", "WAV file"),
    ],
    ids=["hush", "empty", "rate", "stereo", "not numbers", "text"],
)
def test_a_bad_take_is_refused_and_the_one_before_stays(facilitator, take, cause):
    studio = Studio(facilitator, "One.")
    studio.read("One.")
    before = audio_files(facilitator.data)

    reply = studio.attempt("PUT", f"/takes/{take_key('One.')}", data=take)

    assert (reply.status_code, reply.json["error"]) == (400, "bad_audio")
    assert cause in reply.json["message"]
    assert audio_files(facilitator.data) == before


def test_no_take_is_kept_while_a_room_is_live(facilitator):
    studio = Studio(facilitator, "One.")

    def may_record():
        return studio.attempt("PUT", f"/takes/{take_key('One.')}", data=a_take()).status_code == 200

    room = facilitator.open("Hello.")
    assert may_record()
    phone = room.join()
    assert not may_record()
    phone.leave()
    room.start()
    assert (may_record(), studio.call("GET", "/takes").json["live"]) == (False, room.id)
    room.do("end")
    assert may_record()


def test_only_the_studio_may_ask_for_the_microphone(facilitator):
    room = facilitator.open("Hello.")
    pages = [f"/console/scripts/{room.script_id}/studio", f"/console/rooms/{room.id}", f"/r/{room.code}"]

    policies = [facilitator.http.get(page).headers["Permissions-Policy"] for page in pages]

    assert policies == ["microphone=(self)", "microphone=()", "microphone=()"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[reflect] Well?\n[silence 1 min]", "no speech or bell"),
        ("One.\n\n[practice] Nowhere", "Line 3"),
        ("One.\n\n[silence 3 hours]\n\nTwo.\n\n[silence 2 hours]", "up to 4 hours"),
    ],
)
def test_a_script_that_cannot_be_recorded_is_told_why(facilitator, text, cause):
    assert cause in Studio(facilitator, text).attempt("POST", "/making", json={"voice": "own"}).json["message"]
