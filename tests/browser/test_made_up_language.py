"""Every page and dialog in a made-up language: no English may be left, and no text cut off."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from stillroom.media.sound.outline import take_key
from tests.support.browser import LAPTOP, button
from tests.support.pictures import picture
from tests.support.routes import calls
from tests.support.server import ServerOnAFakeClock, environment
from tests.support.sound import a_take, an_mp3
from tests.support.sweep import (
    LANGUAGE,
    SMALL_PHONE,
    Sweep,
    copy_with_one_more_file,
    cut_off_on,
    dialogs_in,
    english_on,
    files_like,
    in_greek_letters,
    said,
)
from tests.support.tunnel import a_laptop

SCALE = "[scale 0-4] How settled?"
CLASS = in_greek_letters(
    f"# Week one\n## Arrive\n> A note\nRest here.\n\n{SCALE}\n[silence 9 min]\n[bell]\n[poll] Which?\n- A\n- B\n"
    "[reflect] Well?\n[word] One word\n[journal] For you\n## Talk\n[activity 9 min] Why?\n[pairs 1 min x3] Say\n"
    f"## Tea\n[recess 9 min] Tea\n## Close\n{SCALE}"
)
FIRST_SCALE, SILENCE, POLL, REFLECT, WORD, ACTIVITY, PAIRS, RECESS, LAST_SCALE = 1, 2, 4, 5, 6, 8, 9, 10, 11
EVERY_ROW = """# Βράδυ
Credit: Εμείς
[about] Μία γραμμή
[starts 18:30]

## Αρχή

Κάθισε εδώ, [όνομα].

[silence 1-2 min]

[pace timed]

[scale 1-5 Λίγο / Πολύ] Ήρεμος;
- Βιάζομαι (R)

[pairs 2 min x4] Πώς;

## Μέση

[activity 20 min] Κουβέντα

[recess 900 min]

[practice] Ανάσα

[left out: λογότυπο] Εμείς

![Λίμνη](λίμνη.png)"""
PLAN = "Βράδυ\n\n18:30–18:40 Αρχή\n> Ένα.\n> Δύο.\n18:45–19:25 Μέση\n\n![Λίμνη](λίμνη.png)\n\n19:25–20:30 Τέλος"
OLD_WORD_FILE = b"\xd0\xcf\x11\xe0"
PARTS = {
    "class": files_like(
        "facilitator/console/*", "participant/*", "participant/live/*", "participant/asking/*", "handout.html"
    ),
    "review": files_like("facilitator/review/*"),
    "course": files_like("facilitator/courses/*", "facilitator/inbox/*", "facilitator/take_home/*"),
    "between classes": files_like("participant/between_classes/*"),
    "settings": files_like("facilitator/settings/*"),
    "editor": files_like("facilitator/library/editor/**/*", "facilitator/library/scale_form.html"),
    "library": files_like("facilitator/library/*.js"),
    "recording": files_like("facilitator/recording/**/*"),
}


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    return copy_with_one_more_file(tmp_path_factory.mktemp("made-up"))


@pytest.fixture
def server(source, tmp_path_factory):
    server = ServerOnAFakeClock(tmp_path_factory.mktemp("server"))
    server.source = source
    with server:
        server.save("# Ανάσα\nΚάθισε.")
        yield server


@pytest.fixture
def venue(server, venue_for):
    return venue_for(server)


@pytest.fixture
def sweep():
    return Sweep()


def laptop(venue, path):
    return venue.laptop(path, locale=LANGUAGE)


def press(page, english):
    button(page, said(english)).first.click()


def file_of(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def answered(server, script=None, **options):
    room = server.open_saved(
        script or server.save(CLASS), minimum=2, check_ins=True, help_contact=in_greek_letters("The desk"), **options
    ).start()
    words = [{"text": in_greek_letters(text), "share": "group"} for text in ("Calm and warm", "Calm", "calmer")]
    answers = {
        FIRST_SCALE: [{"score": score} for score in (0, 1, 1)],
        POLL: [{"choice": choice} for choice in (0, 0, 1)],
        REFLECT: words,
        WORD: [words[1]] * 3,
        LAST_SCALE: [{"score": 3}, {"score": 3}, {"score": 4}, {"change": 2}, {"change": 2}, {"change": 4}],
    }
    for step, contents in answers.items():
        room.do("goto", step=step)
        assert all(room.answer(step, **content).ok for content in contents)
        room.do("close", step=step)
    return room


def course_with_a_class(server):
    course = server.call("/api/courses", {"name": in_greek_letters("Tuesdays")})
    script = server.save(CLASS)
    room = answered(server, script, course=course["id"], delete_after_days=30)
    dates = [{"starts": f"2099-03-{day}T18:30+00:00", "place": in_greek_letters("Hall")} for day in (10, 17)]
    server.call(f"/api/courses/{course['id']}", {"to_come": [script], "dates": dates}, "PATCH")
    server.call(room.api, {"shared": True}, "PATCH")
    for number in range(5):
        server.call("/api/inbox", {"code": course["code"], "receipt": str(number) * 32, "text": "Γιατί;"})
    room.do("end")
    return course, room, script


def test_the_sweep_finds_english_and_text_that_is_cut_off(venue):
    page = venue.device(SMALL_PHONE)
    page.set_content(
        '<html lang="el"><p title="A tip">Ναι, Stillroom <b hidden>Saved</b><p lang="de">Deutsch</p>'
        '<button style="width: 3em; white-space: nowrap">Πολύ μακρύ κείμενο</button><button>Χωράει</button>'
        '<p style="height: 1em; width: 4em; overflow: hidden">Δύο γραμμές</p><input size="2" placeholder="Αναζήτηση">'
    )

    assert english_on(page) == ["A tip", "Saved"]
    assert cut_off_on(page) == ["Πολύ μακρύ κείμενο", "Δύο γραμμές", "Αναζήτηση"]


def test_every_dialog_is_in_a_part_that_is_swept():
    with_dialogs = {path for path in files_like("**/*") if dialogs_in(path)}

    assert len(with_dialogs) > 25
    assert with_dialogs.difference(*PARTS.values()) == set()


def test_every_page(venue, sweep, facilitator):
    course, room, script = course_with_a_class(venue.server)
    pages = [
        url.replace(room.code, course["code"]) if rule == "/r/<code>/course" else url
        for rule, method, url in calls(facilitator.app, room, script_id=script, course_id=course["id"])
        if method == "GET"
        and not re.search("^/(api/|static/|healthz|reachable)|take-home|/(recordings|pictures|attachments)/", url)
        and not re.search(r"/course[/.]|/offline.js|/ask$", url)
    ]
    page = laptop(venue, "/console")

    assert len(pages) > 25
    for url in [*pages, "/r/ZZZZZZ", "/nowhere", f"/console/opening?script={script}&minimum=99"]:
        page.goto(url, wait_until="networkidle")
        page.evaluate("document.querySelectorAll('main details').forEach((fold) => fold.open = true)")
        sweep.look_over(page)
    stranger = venue.device(LAPTOP, locale=LANGUAGE)
    for address in (venue.url, venue.laptop_url):
        stranger.goto(f"{address}/console")
        sweep.look_over(stranger)
    page.goto("/console")
    press(page, "Sign out")
    expect(page.locator("main.centred")).to_be_visible()
    sweep.look_over(page)
    page = laptop(venue, "/console/quit")
    press(page, "Quit Stillroom")
    expect(page.locator("h1")).to_have_text(said("Stillroom has stopped"))
    sweep.look_over(page)
    sweep.assert_clean()


def test_the_page_that_says_why_the_icon_could_not_start(venue, sweep, source, tmp_path):
    (tmp_path / "stillroom.db").write_text("not a database " * 99)
    command = [sys.executable, source / "app.py", "open", "--data", ".", "--host", "127.0.0.1"]
    ran = subprocess.run(
        command,
        cwd=tmp_path,
        env=environment(BROWSER="echo", TMPDIR=str(tmp_path)),
        capture_output=True,
        text=True,
        timeout=60,
    )
    page, abroad = venue.device(LAPTOP, locale=LANGUAGE), venue.device(LAPTOP, locale="ja")

    for one in (page, abroad):
        one.goto(ran.stdout.strip())

    expect(page.get_by_role("heading")).to_have_text(said("Stillroom could not start"))
    expect(abroad.get_by_role("heading")).to_have_text("Stillroom could not start")
    sweep.look_over(page)
    sweep.assert_clean()


def test_the_console_with_its_phone_and_wall(venue, sweep, tmp_path):
    room = venue.server.open(CLASS, minimum=2, check_ins=True)
    console = laptop(venue, f"/console/rooms/{room.id}")
    phone, wall = venue.phone(room, locale=LANGUAGE), venue.wall(room, locale=LANGUAGE)
    expect(console.locator("#phones")).to_contain_text("1")
    console.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    sweep.look_over(console)
    for control in ("#offer-wifi", "#help-contact", "#add-remote", "#ask", "#forward"):
        console.locator(control).click()
        sweep.look_over_dialog(console)
    for name in ("Steady myself", "Settings", "Please check on me", "Ask your teacher"):
        press(phone, name)
        sweep.look_over_dialog(phone)
    room.start().do("adjust", step=SILENCE, seconds=60)
    venue.server.call("/api/check-ins", {"pass": room.room_pass, "id": "a" * 32, "name": "Άννα"})
    expect(console.locator(".check-in")).to_be_visible()
    for step in range(LAST_SCALE + 1):
        room.do("goto", step=step)
        expect(console.locator("#outline [aria-current=step]")).to_have_attribute("data-step", str(step))
        expect(phone.locator("#stage")).to_have_attribute("data-step", str(step))
        for page, sizes in [(console, (LAPTOP, SMALL_PHONE)), (phone, [SMALL_PHONE]), (wall, [LAPTOP])]:
            sweep.look_over(page, sizes)
    room.answer(POLL, choice=0)
    room.do("ground")
    room.do("hold")
    expect(console.locator("#hold")).to_have_text(said("Resume"))
    sweep.look_over(console)
    for question in (3, 1):  # Too few answered the one, and nobody the other.
        console.locator("#questions button").nth(question).click()
        sweep.look_over_dialog(console, then="Close and read")
        sweep.look_over_dialog(console)
    console.locator("#end").click()
    sweep.look_over_dialog(console)
    console.set_viewport_size(SMALL_PHONE)
    console.locator("#more").click()
    sweep.look_over(console, [SMALL_PHONE])

    room.do("end", erase=True)
    with phone.expect_download() as saving:
        press(phone, "Save a copy that plays")
    sweep.look_over(phone, [SMALL_PHONE])
    for dialog in ("#withdraw", "#clear"):  # Their words are the same whatever was written.
        phone.locator(dialog).evaluate("dialog => dialog.showModal()")
        sweep.look_over_dialog(phone)
    saving.value.save_as(tmp_path / "handout.html")
    phone.goto((tmp_path / "handout.html").as_uri())
    sweep.look_over(phone)
    press(phone, "Text size")
    sweep.look_over_dialog(phone)
    sweep.assert_clean(PARTS["class"])


def test_reading_answers_on_the_console_and_in_the_review(venue, sweep):
    venue.server.call("/api/courses", {"name": in_greek_letters("Mondays")})
    room = answered(venue.server)
    page = laptop(venue, f"/console/rooms/{room.id}")
    expect(page.locator("#questions button")).to_have_count(5)
    for read in page.locator("#questions button").all():
        read.click()
        sweep.look_over_dialog(page)
    room.do("show", step=REFLECT, turn="first")
    expect(page.locator("#turn-text")).to_be_visible()
    sweep.look_over(page)

    page.goto(f"/console/rooms/{room.id}/review")
    expect(page.locator(".card")).to_have_count(3)
    page.locator(f"#question-{REFLECT} [name=new-theme]").click()
    page.locator("dialog input").fill(in_greek_letters("Still warm"))
    sweep.look_over_dialog(page, then="Add the theme")
    press(page, "Rename")
    sweep.look_over_dialog(page)
    for phrase in ("and warm", "Calm"):  # The theme's name is left of the one, and "calmer" of the other.
        page.locator(f"#question-{REFLECT} [name=black-out]").click()
        page.locator("dialog input").fill(in_greek_letters(phrase))
        sweep.look_over_dialog(page, then="Black it out")
        sweep.look_over_dialog(page)
    press(page, "Ungroup")
    expect(page.locator("#undo")).to_be_visible()
    sweep.look_over(page)
    page.locator("#course").select_option(index=1)
    for control in ("#move button", "#delete"):
        page.locator(control).click()
        sweep.look_over_dialog(page)
    sweep.assert_clean(PARTS["review"])


def test_a_course_with_its_questions_and_take_home(venue, sweep):
    course, room, script = course_with_a_class(venue.server)
    loose = answered(venue.server)
    page = laptop(venue, f"/console/courses/{course['id']}")
    for control in ("#rename", "#again", "#delete", "#help-contact", "[data-takes-out]", "#weekly button"):
        page.locator(control).click()
        sweep.look_over_dialog(page)
    page.locator("#to-add").select_option(loose.id)
    page.locator("#add button").click()
    sweep.look_over_dialog(page)
    page.goto(f"/console/courses/{course['id']}/inbox")
    for control in ("[name=delete]", "#clear"):
        page.locator(control).first.click()
        sweep.look_over_dialog(page)

    page.goto(f"/console/scripts/{script}/home")
    page.locator("#attachment-files").set_input_files([file_of("Ένα.png", picture()), file_of("Δύο.txt", b"no")])
    sweep.look_over_dialog(page)
    expect(page.locator("[data-detaches]")).to_be_visible()
    sweep.look_over(page)
    page.goto(f"/console/rooms/{room.id}/home")
    page.locator("#update").click()
    sweep.look_over_dialog(page)

    venue.server.open_saved(script, course=course["id"]).start()
    reworded = venue.server.save(CLASS.replace("?", "!"))
    page.goto(f"/console/opening?script={reworded}&course={course['id']}")
    expect(page.locator("fieldset").first).to_be_visible()
    sweep.look_over(page)
    sweep.assert_clean(PARTS["course"])


def test_the_courses_page_on_a_phone(venue, sweep):
    course, _room, _script = course_with_a_class(venue.server)
    phone = venue.device(SMALL_PHONE, locale=LANGUAGE)
    phone.goto(f"/r/{course['code']}/course")

    expect(phone.locator("nav a").first).to_be_visible()
    for tab in phone.locator("nav a").all():
        tab.click()
        expect(tab).to_have_attribute("aria-current", re.compile("page|true"))
        sweep.look_over(phone)
        if (erase := phone.locator("[data-opens=erase]")).is_visible():
            erase.click()
            sweep.look_over_dialog(phone)
    sweep.assert_clean(PARTS["between classes"])


def test_settings(venue, sweep, tmp_path):
    course, _room, _script = course_with_a_class(venue.server)
    page = laptop(venue, "/console/settings")
    with page.expect_download() as saving:
        page.locator("#make-backup").click()
    saving.value.save_as(tmp_path / "backup")
    page.locator("#backup-file").set_input_files(tmp_path / "backup")
    sweep.look_over_dialog(page)
    venue.server.call(f"/api/courses/{course['id']}?rooms=delete", method="DELETE")
    expect(page.locator("#backup-file")).to_be_enabled()
    page.locator("#backup-file").set_input_files(tmp_path / "backup")
    sweep.look_over_dialog(page, then="Restore")
    expect(page.locator("#backup-news")).to_contain_text(said("Nothing that was here has been changed."))
    sweep.look_over(page)

    page.locator("#add-teacher").click()
    page.locator("dialog input").fill("Άννα")
    sweep.look_over_dialog(page, then="Add")
    sweep.look_over_dialog(page)
    for does, then in [("relink", None), ("remove", "Remove"), ("erase", None)]:
        page.locator(f"[data-does={does}]").click()
        sweep.look_over_dialog(page, then)
    sweep.assert_clean(PARTS["settings"] - files_like("**/joining.js"))


def test_choosing_where_people_join(venue_for, sweep, source, tmp_path):
    with a_laptop(tmp_path, source=source) as hers:
        page = laptop(venue_for(hers.server), "/console/settings")

        def comes_to(words):
            expect(page.locator("#standing")).to_contain_text(said(words))
            sweep.look_over(page)

        page.locator("#where-own").check()
        page.locator("[name=address]").fill("https://127.0.0.1:1")
        sweep.look_over(page)
        press(page, "Use this")
        comes_to("Nothing there takes the connection.")
        page.locator("#where-funnel").check()
        press(page, "Use this")
        comes_to("Get Tailscale")
        hers.tailscale.becomes(consent="waits")
        hers.tailscale.install()
        comes_to("Tailscale asks you once to allow Funnel.")
        hers.tailscale.becomes(consent="given")
        comes_to("People can join from anywhere.")
        page.locator("#where-wifi").check()
        press(page, "Use this")
        sweep.look_over_dialog(page)
    sweep.assert_clean(files_like("**/joining.js"))


def test_the_editor(venue, sweep):
    page = laptop(venue, "/console/scripts/new")
    text = page.locator("#text")
    page.locator("#file").set_input_files(file_of("Παλιό.doc", OLD_WORD_FILE))
    expect(page.locator("#message")).to_have_text(re.compile(".{80}"))
    sweep.look_over(page)
    page.locator("#start-class").click()
    expect(page.locator("#pieces > .pairs")).to_be_visible()
    sweep.look_over(page)

    text.fill(EVERY_ROW)
    page.locator("#pieces > .scale", has_text="Ήρεμος").focus()
    page.locator("#more-tools").click()
    sweep.look_over(page)
    page.locator("#pieces > .scale .remark button").first.click()
    page.locator("#scale [name=each]").check()
    sweep.look_over_dialog(page)
    text.fill("Κάθισε.\n\n[silence 10s]\n\nΣήκω.")
    expect(page.locator("#pieces > .say")).to_have_count(2)
    page.locator("#fit button").click()
    sweep.look_over_dialog(page)

    text.fill(PLAN)
    expect(page.locator("#doubt")).to_be_visible()
    sweep.look_over(page)
    page.locator("#done").click()
    sweep.look_over_dialog(page, then="Make it a class")
    expect(page.locator("#plan-check")).not_to_be_empty()
    page.locator("#plan [data-part] summary").first.click()
    sweep.look_over(page)

    script = venue.server.save("# Πρωί\nΚάθισε.")
    page.goto(f"/console/scripts/{script}/edit")
    text.fill("# Πρωί\nΣήκω.")
    for method, body in [("PUT", {"text": "# Πρωί\nΣτάσου.", "version": 1}), ("DELETE", None)]:
        venue.server.call(f"/api/scripts/{script}", body, method)
        page.locator("#save").click()
        sweep.look_over_dialog(page)
    sweep.assert_clean(PARTS["editor"])


def test_a_scripts_pages_and_starting_a_course(venue, sweep):
    script = venue.server.save(EVERY_ROW)
    venue.server.call(f"/api/scripts/{script}", {"text": f"{EVERY_ROW}\n\nΤέλος.", "version": 1}, "PUT")
    at_fault = venue.server.save("# Λάθος\n## Ένα\n[practice] Βράδυ\n[practice] Κανένα")
    page = laptop(venue, f"/console/scripts/{script}")
    page.locator("form.side summary").click()
    page.locator("[value=timed]").check()
    sweep.look_over(page)
    for control in ("#rename", "#delete"):
        page.locator(control).click()
        sweep.look_over_dialog(page)
    for path in (f"{script}/versions", f"{script}/run-sheet", at_fault, f"{at_fault}/run-sheet", f"{at_fault}/print"):
        page.goto(f"/console/scripts/{path}")
        sweep.look_over(page)
    venue.server.call(f"/api/scripts/{script}", method="DELETE")
    page.goto(f"/console/scripts/{script}")
    page.locator("#purge").click()
    sweep.look_over_dialog(page)

    page.goto("/console/courses")
    page.locator("#new-course").click()
    sweep.look_over_dialog(page)
    files = {"1.txt": PLAN.encode(), "2.txt": "Κάθισε.".encode(), "3.doc": OLD_WORD_FILE}
    page.locator("#course-files").set_input_files([file_of(*file) for file in files.items()])
    page.locator("dialog input").fill("Τρίτες")
    sweep.look_over_dialog(page, then="Start the course")
    sweep.look_over_dialog(page)
    sweep.assert_clean(PARTS["library"])


def test_a_recording(venue, sweep, with_a_microphone):
    venue.chromium, script = with_a_microphone, venue.server.save("# Ύπνος\nRest here.\n\n[silence 5 s]")
    api, page = f"/api/scripts/{script}", laptop(venue, f"/console/scripts/{script}/recording")
    assert venue.server.send("PUT", f"{api}/recording", an_mp3()).ok
    take = f"{api}/takes/{take_key('Rest here.')}"
    assert venue.server.send("PUT", take, a_take()).ok
    page.locator("#trying summary").click()
    page.locator("#remove").click()
    sweep.look_over_dialog(page)
    page.locator("#speak").click()
    sweep.look_over_dialog(page)
    page.goto(f"/console/scripts/{script}/studio")
    for name in ("Make the recording", "Delete all takes"):
        press(page, name)
        sweep.look_over_dialog(page)

    page.route("**/takes/*", lambda route: route.abort())
    press(page, "Read again")
    venue.speak_at(page)
    sweep.look_over_dialog(page, then="Done")
    expect(page.locator("#problem")).to_be_visible()
    sweep.look_over(page)
    later, address = page.context.new_page(), page.url
    page.close()
    assert venue.server.send("PUT", take, a_take()).ok
    later.goto(address)
    sweep.look_over_dialog(later)

    sweep.faults.pop("English: Rest here.", None)  # Only an English script is offered the voice.
    sweep.assert_clean(PARTS["recording"])


def test_a_rehearsal_and_a_remote(venue, sweep):
    rehearsal, room = venue.server.open(CLASS, rehearsal=True), venue.server.open(CLASS)
    console, remote = venue.console(rehearsal, locale=LANGUAGE), venue.remote(room, locale=LANGUAGE)
    sweep.look_over(console)
    sweep.look_over(remote)
    for one, page in [(rehearsal, console), (room, remote)]:
        one.start().do("goto", step=LAST_SCALE)
        one.do("next")
        expect(page.locator("#views [data-when=finished]")).to_be_visible()
        sweep.look_over(page)
    sweep.assert_clean()
