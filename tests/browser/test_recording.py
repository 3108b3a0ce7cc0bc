"""A teacher gives a script a recording. Chromium's fake microphone plays her part."""

from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from stillroom.media.sound.outline import take_key
from tests.support.accessibility import audit
from tests.support.browser import ALLOW_IT, FAKE_MICROPHONE, button, launch, look, shows
from tests.support.hub import Hub
from tests.support.server import QuickServer
from tests.support.sound import MAKING_SECONDS, SOUNDS, a_take, an_mp3, listen
from tests.support.waiting import eventually

SCRIPT = "# Evening\n> A note\nSettle.\n\n[silence 8 s]\n\n[reflect] Well?\n\nBreathe.\n\n[silence 5 s]\n\n[bell]"
COUNT_MICROPHONES = """
const tracks = [];
window.microphonesOn = () => tracks.filter(({ readyState }) => readyState === "live").length;
const open = navigator.mediaDevices?.getUserMedia;
if (open) navigator.mediaDevices.getUserMedia = async function (wanted) {
  const stream = await open.call(this, wanted);
  tracks.push(...stream.getTracks());
  return stream;
};
"""


@pytest.fixture
def studio(venue, with_a_microphone):
    return studio_in(with_a_microphone, venue)


def studio_in(browser, venue):
    venue.chromium, script = browser, venue.server.save(SCRIPT)
    page = venue.laptop(f"/console/scripts/{script}/studio", script=COUNT_MICROPHONES)
    page.api = f"/api/scripts/{script}"
    return page


def read(venue, page, words, then="Next"):
    expect(page.locator("#words")).to_have_text(words)
    venue.speak_at(page)
    button(page, then).dblclick()


def takes(venue, page):
    return list(venue.server.call(f"{page.api}/takes")["takes"].values())


def test_she_reads_redoes_a_step_and_gets_an_mp3_with_the_silences_put_in(venue, studio):
    button(studio, "Begin reading").click()
    shows(studio, "Put in for you")
    audit(studio)
    button(studio, "Start it again").click()
    read(venue, studio, "Settle.")
    eventually(lambda: takes(venue, studio))
    studio.reload()
    shows(studio, "1 step is still to be read")
    button(studio, "Go on reading").click()
    read(venue, studio, "Breathe.", "Done")
    shows(studio, "Every step has been read")
    assert studio.evaluate("microphonesOn()") == 0
    audit(studio)

    before = takes(venue, studio)
    with studio.expect_response("**/takes/*"):
        button(studio, "Listen").first.click()
    expect(button(studio, "Listen")).to_have_count(2)
    button(studio, "Read again").last.click()
    read(venue, studio, "Breathe.", "Done")
    button(studio, "Make the recording").click()
    shows(studio, "In your own voice · 0:")

    settle, breathe, bell = listen(venue.server.send("GET", f"{studio.api}/recording").content, gap=2)
    assert len(set(before) & set(takes(venue, studio))) == 1
    assert (settle.pitch, breathe.pitch, bell.pitch) == pytest.approx((500, 500, 260), abs=10)
    assert (breathe.starts - settle.ends, bell.starts - breathe.ends) == pytest.approx((8, 5), abs=0.5)
    assert studio.locator("#message").inner_text() == ""


def test_a_take_waits_while_stillroom_is_away_and_is_then_saved(venue, studio):
    button(studio, "Begin reading").click()
    expect(studio.locator("#words")).to_have_text("Settle.")
    venue.server.kill()
    read(venue, studio, "Settle.")
    shows(studio, "Step 1 is not saved yet")

    venue.server.start()

    expect(studio.locator("#problem")).to_be_hidden()
    assert len(takes(venue, studio)) == 1


def test_the_microphone_goes_off_when_a_room_goes_live(venue, studio):
    button(studio, "Begin reading").click()
    eventually(lambda: studio.evaluate("microphonesOn()"))

    room = venue.server.open("Hello.").start()

    shows(studio, "never records while one of your rooms is live")
    assert (studio.evaluate("microphonesOn()"), takes(venue, studio)) == (0, [])
    expect(studio.get_by_role("button", name="read")).to_have_count(0)
    room.do("end")
    expect(button(studio, "Begin reading")).to_be_visible()


@pytest.fixture
def with_flags(driver, flags):
    with closing(launch(driver, *flags)) as browser:
        yield browser


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--disable-audio-input", ALLOW_IT], "No microphone was found. Plug one in"),
        ([FAKE_MICROPHONE, f"{ALLOW_IT}=deny"], "may not use the microphone. Allow it"),
    ],
)
def test_with_no_microphone_the_page_says_what_to_do(with_flags, venue, advice):
    studio = studio_in(with_flags, venue)

    button(studio, "Begin reading").click()

    shows(studio, advice)


def test_a_file_is_refused_or_played_and_replacing_it_asks_first(venue, tmp_path):
    page = venue.laptop(f"/console/scripts/{venue.server.save(SCRIPT)}/recording")
    (tmp_path / "really a video.mp3").write_bytes((SOUNDS / "video.mp4").read_bytes())
    (tmp_path / "mine.mp3").write_bytes(an_mp3(7))

    page.locator("#file").set_input_files(tmp_path / "really a video.mp3")
    shows(page, "That is a video. Choose a sound file")
    page.locator("#file").set_input_files(SOUNDS / "tone.m4a")
    shows(page, "From your file · 0:03")
    expect(page.get_by_role("link", name="Download")).to_be_focused()
    page.locator("#file").set_input_files(tmp_path / "mine.mp3")
    button(page, "Replace it").click()
    shows(page, "From your file · 0:07")
    audit(page)

    with page.expect_download() as saving:
        page.get_by_role("link", name="Download").click()
    assert (saving.value.suggested_filename, saving.value.path().read_bytes()) == ("Evening.mp3", an_mp3(7))


def test_after_an_edit_she_says_whether_her_file_fits_the_new_words(venue):
    script = venue.server.save("Rest here.")
    venue.server.send("PUT", f"/api/scripts/{script}/recording", an_mp3())
    venue.server.call(f"/api/scripts/{script}", {"text": "Rest awhile.", "version": 1}, "PUT")
    room, page = venue.server.open_saved(script), venue.laptop(f"/console/scripts/{script}/home")
    shows(page, "It has changed since this was recorded")
    look(page, "home-practice-out-of-date")
    page.get_by_role("link", name="Listen or change").click()
    shows(page, "the handout has the earlier words")
    look(page, "upload-out-of-date")
    assert "Rest here." in venue.server.send("GET", f"/r/{room.code}/take-home").text

    button(page, "It fits the new words too").click()

    shows(page, "The handout now has the new words.")
    expect(page.get_by_text("the earlier words")).to_have_count(0)
    assert "Rest awhile." in venue.server.send("GET", f"/r/{room.code}/take-home").text


def test_cancelling_frees_the_page_for_another_way(venue_for, voice, tmp_path):
    with Hub() as hub, QuickServer(tmp_path / "data", env=hub.environment(tmp_path)) as server:
        script = server.save(SCRIPT)
        page = venue_for(server).laptop(f"/console/scripts/{script}/recording")
        button(page, "Have it read").click()
        button(page, "Download it").click()
        shows(page, "Downloading the voice")

        button(page, "Cancel").click()

        expect(page.get_by_role("progressbar")).to_be_hidden()
        assert server.call(f"/api/scripts/{script}/making") == {"state": "idle"}
        with page.expect_file_chooser():
            button(page, "Choose a file").click()


def test_the_voice_is_downloaded_once_when_asked_and_its_gpl_library_never_enters_the_server(
    venue_for, voice, tmp_path
):
    with Hub() as hub, QuickServer(tmp_path / "data", env=hub.environment(tmp_path)) as server:
        spoken, another = (f"/scripts/{server.save(text)}" for text in ("Rest here.", "[bell]"))
        page = venue_for(server).laptop(f"/console{spoken}/recording")
        button(page, "Have it read").click()
        shows(page, "one download of 64 MB")
        offer = server.call(f"/api{spoken}/making")
        assert (offer["cause"], offer["can_download"], hub.requests) == ("no_model", True, [])

        button(page, "Download it").click()
        shows(page, "Downloading the voice")
        page.reload()
        eventually(lambda: 0.4 < page.get_by_role("progressbar").evaluate("bar => bar.value") < 0.6)
        hub.send_the_rest.set()

        expect(page.get_by_text("Read by a computer voice")).to_be_visible(timeout=MAKING_SECONDS * 1000)
        expect(page.get_by_role("progressbar")).to_be_hidden()
        assert listen(server.send("GET", f"/api{spoken}/recording").content)
        server.call(f"/api{another}/making", {"voice": "built_in", "download": True})
        eventually(lambda: server.call(f"/api{another}/making") == {"state": "idle"}, MAKING_SECONDS)
        assert [method for method, _ in hub.requests].count("GET") == 2
        loaded = Path(f"/proc/{server.process.pid}/maps").read_text()
        assert [name for name in ("sqlite", "piper", "onnxruntime") if name in loaded] == ["sqlite"]


def test_a_take_that_was_not_sent_is_kept_in_the_browser_until_the_page_is_next_opened(venue, studio):
    studio.route("**/takes/*", lambda route: route.abort())
    button(studio, "Begin reading").click()
    read(venue, studio, "Settle.")
    shows(studio, "Step 1 is not saved yet")
    later, address = studio.context.new_page(), studio.url
    studio.close()

    later.goto(address)

    shows(later, "1 step is still to be read")
    assert len(eventually(lambda: takes(venue, studio))) == 1


def test_an_unsent_take_waits_for_its_step_and_never_replaces_a_newer_one_unasked(venue, studio):
    studio.route("**/takes/*", lambda route: route.abort())
    button(studio, "Begin reading").click()
    read(venue, studio, "Settle.")
    shows(studio, "Step 1 is not saved yet")
    later, address, api = studio.context.new_page(), studio.url, studio.api
    studio.close()
    venue.server.call(api, {"text": SCRIPT.replace("Settle.", "Sit."), "version": 1}, "PUT")
    later.goto(address, wait_until="networkidle")
    venue.server.call(api, {"text": SCRIPT, "version": 2}, "PUT")
    newer = venue.server.send("PUT", f"{api}/takes/{take_key('Settle.')}", a_take()).json()["file"]

    later.goto(address)

    shows(later, "Step 1 has two takes")
    assert takes(venue, studio) == [newer]
    button(later, "Use the unsent one").click()
    eventually(lambda: takes(venue, studio) != [newer])


def test_from_a_practices_recording_home_practice_leads_back_to_the_class(venue):
    venue.server.send("PUT", f"/api/scripts/{venue.server.save(SCRIPT)}/recording", an_mp3())
    week = venue.server.save("# Week\n[practice] Evening\n\n[break 5 min]")
    page = venue.laptop(f"/console/scripts/{week}/home")

    for link in ("Listen or change", "Read it aloud", "Recording", "Home practice"):
        page.get_by_role("link", name=link).first.click()

    expect(page).to_have_url(f"/console/scripts/{week}/home")


def test_she_hears_a_step_slowly_before_anything_is_made_and_the_whole_has_that_pace(venue_for, voice, tmp_path):
    with Hub() as hub, QuickServer(tmp_path / "data", env=hub.environment(tmp_path)) as server:
        hub.send_the_rest.set()
        script = f"/scripts/{server.save(SCRIPT)}"
        page = venue_for(server).laptop(f"/console{script}/recording")
        page.get_by_text("Hear a step first").click()
        page.get_by_label("Pace").select_option("Slower")
        page.locator("#step").select_option("Breathe.")
        button(page, "Hear it").dblclick()

        with page.expect_response(
            lambda reply: "/voice/" in reply.url and reply.ok, timeout=MAKING_SECONDS * 1000
        ) as heard:
            button(page, "Download it").click(timeout=MAKING_SECONDS * 1000)

        assert heard.value.url.endswith(f"{take_key('Breathe.')}?pace=slower")
        eventually(lambda: page.locator("#sample").evaluate("audio => audio.currentTime > 0"))
        assert server.send("GET", f"/api{script}/recording").status_code == 404
        audit(page)
        look(page, "hearing-a-step")
        button(page, "Have it read").click()
        expect(page.get_by_text("Read by a computer voice")).to_be_visible(timeout=MAKING_SECONDS * 1000)
        page.reload()
        expect(page.get_by_label("Pace")).to_have_value("slower")


def test_an_open_page_drops_each_refusal_when_its_cause_goes(venue_for, voice, tmp_path):
    with Hub() as hub, QuickServer(tmp_path / "data", env=hub.environment(tmp_path)) as server:
        hub.send_the_rest.set()
        script, another = (f"/scripts/{server.save(text)}" for text in ("Atme ruhig ein und wieder aus.", "Rest."))
        page = venue_for(server).laptop(f"/console{script}/recording")
        shows(page, "speaks only English")
        expect(button(page, "Have it read")).to_have_count(0)

        server.call(f"/api{script}", {"text": "Breathe calmly.", "version": 1}, "PUT")
        button(page, "Have it read").click()
        expect(button(page, "Download it")).to_be_visible(timeout=MAKING_SECONDS * 1000)
        expect(page.get_by_text("speaks only English")).to_have_count(0)

        server.call(f"/api{another}/voice", {})
        expect(button(page, "Download it")).to_be_hidden(timeout=MAKING_SECONDS * 1000)
        assert server.call(f"/api{script}/making") == {"state": "idle"}
