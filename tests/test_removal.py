"""Removed means removed: from every page, export, reply and stored byte, and from whatever was made of it."""

import io
import re
import zipfile
from itertools import product

import pytest

from facilitator.review import api as review_api
from tests.support.once import in_the_kept_worker
from tests.support.routes import calls
from tests.support.workshop import UNWRITTEN

pytestmark = pytest.mark.slow

PLANTED = ["I never grieved the miscarriage.", "Grief for the MISCARRIAGE came back."]
OTHERS = ["Parking here costs four pounds.", "The car park was full.", "Nowhere to park my car."]
TRACE = re.compile(rb"miscarr", re.IGNORECASE)


class Workshop:
    def __init__(self, facilitator, **options):
        self.facilitator = facilitator
        self.room = facilitator.open("[reflect] Well?\n\nGoodbye.", delete_after_days=1, **options).start()
        self.remote = self.room.remote()
        self.writers = {text: self.room.join() for text in (*PLANTED, *OTHERS)}
        for text, phone in self.writers.items():
            phone.answer(0, text, share="group")

    def traces(self):
        """Everywhere that the phrase can still be found."""
        facilitator, room = self.facilitator, self.room
        places = {"the store": facilitator.stored, "a phone": self._sockets()}
        every_get = {
            url
            for extension in ("csv", "xlsx", "json", "md")
            for _, method, url in calls(facilitator.app, room, extension=extension, script_id=room.script_id)
            if method == "GET"
        }
        for url, client in product(sorted(every_get), (facilitator.http, self.remote, facilitator.stranger)):
            with client.get(url) as reply:
                places[url] = places.get(url, b"") + unzipped(reply.data)
        backup = facilitator.data.parent / "backup"
        facilitator.command_line("backup", backup)
        places["a new backup"] = backup.read_bytes()
        backup.unlink()
        return {place for place, content in places.items() if TRACE.search(content)}

    def _sockets(self):
        screens = [self.room.join(), self.room.console()]
        return repr([screen.events for screen in screens]).encode()

    def withdraw(self):
        for text in PLANTED:
            self.writers[text].withdraw(0)

    def edit(self):
        for text in PLANTED:
            self.writers[text].answer(0, "Second thoughts.")

    def hide_the_word(self):
        for text in PLANTED:
            self.writers[text].answer(0, text, hide=["miscarriage"])

    def erase_unread(self):
        self.room.do("close", step=0, erase=True)

    def black_out(self):
        self.room.call("POST", "/black-out", phrase="the miscarriage")

    def delete_the_room(self):
        self.room.call("DELETE", "")

    def let_it_expire(self):
        self.facilitator.clock.advance(days=1)
        self.facilitator.do_chores()

    def hide_the_cards(self):
        for text in PLANTED:
            self.room.call("PATCH", f"/cards/{self.room.card(text)['id']}", step=0, hidden=True)


def unzipped(content):
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        return b"".join(map(file.read, file.namelist()))


def released_and_curated(facilitator, *, kept):
    workshop = Workshop(facilitator)
    room = workshop.room
    room.do("close", step=0)
    with in_the_kept_worker(review_api, "THEMES_JOB"):
        room.call("POST", "/suggestions", step=0)
    (theme,) = (theme for theme in room.board["themes"] if "miscarriage" in theme["name"].lower())
    if kept:
        room.call("PUT", f"/themes/{theme['id']}")
    room.do("show", step=0, card=room.card(PLANTED[0])["id"])
    everywhere = {"the store", "a phone", "a new backup", f"{room.api}/export.xlsx", f"/console/rooms/{room.id}/print"}
    assert workshop.traces() > everywhere
    return workshop


@pytest.mark.parametrize(
    ("database_url", "way"),
    [
        *product(["sqlite", "postgresql"], ["withdraw", "edit", "erase_unread", "delete_the_room"]),
        ("sqlite", "hide_the_word"),
    ],
    indirect=["database_url"],
)
def test_what_is_removed_from_the_box_is_nowhere(facilitator, way):
    workshop = Workshop(facilitator, minimum=6 if way == "erase_unread" else 3)
    assert workshop.traces() == {"the store", "a new backup"}

    getattr(workshop, way)()
    if way in ("edit", "hide_the_word"):  # An earlier draft leaves the file within a second.
        facilitator.do_chores()

    assert workshop.traces() == set()


@pytest.mark.parametrize(
    ("database_url", "way", "kept"),
    [
        *product(["sqlite", "postgresql"], ["withdraw", "black_out", "delete_the_room"], [True]),
        *product(["sqlite"], ["withdraw", "black_out"], [False]),
        ("sqlite", "let_it_expire", True),
    ],
    indirect=["database_url"],
)
def test_what_is_removed_after_release_is_nowhere(facilitator, model, way, kept):
    workshop = released_and_curated(facilitator, kept=kept)

    getattr(workshop, way)()

    assert workshop.traces() == set()


def test_a_hidden_card_stays_only_where_the_facilitator_can_bring_it_back(facilitator, model):
    workshop = released_and_curated(facilitator, kept=True)

    workshop.hide_the_cards()

    assert workshop.traces() == {"the store", "a new backup", f"{workshop.room.api}/cards"}
    assert not TRACE.search(repr(workshop.room.theme_names).encode())


def answered(facilitator, texts):
    room = facilitator.open("[reflect] Well?", minimum=1).start()
    phones = [room.join() for _ in texts]
    for phone, text in zip(phones, texts, strict=True):
        phone.answer(0, text, keep=re.findall(r"[\w-]+", text))
    room.do("end")
    return room, phones


def test_a_suggested_name_keeps_a_word_while_two_of_its_cards_use_it(facilitator):
    texts = ["Tired, sore.", "Sore and tired.", "So tired."]
    room, phones = answered(facilitator, texts)
    room.suggest("Sore, tired", texts)
    names = []

    for phone in phones:
        phone.withdraw(0)
        names.append(room.theme_names)

    assert names == [["Tired"], ["#1"], []]


@pytest.mark.parametrize("name", ["Abortion", "Abortions"])
@pytest.mark.parametrize("way", ["withdraw", "black_out"])
def test_a_suggested_name_goes_with_any_form_of_its_word_and_the_group_stays_kept(facilitator, name, way):
    texts = ["I had an abortion.", "After two abortions."]
    room, phones = answered(facilitator, texts)
    room.suggest(name, texts)
    room.call("PUT", f"/themes/{room.board['themes'][0]['id']}")

    phones[0].withdraw(0) if way == "withdraw" else room.call("POST", "/black-out", phrase="abortion")

    assert [(theme["name"], theme["suggested"]) for theme in room.board["themes"]] == [("#1", False)]


def test_a_suggested_name_is_never_a_spelling_that_no_card_has(facilitator):
    texts = ["Two mistakes.", "A mistake.", "My mistake."]
    room, phones = answered(facilitator, texts)
    room.suggest("Mistakes", texts)

    phones[0].withdraw(0)

    assert room.theme_names == ["#1"]


@pytest.mark.parametrize(
    ("phrase", "near"),
    [
        ("night shift", ["Those night shifts.", "A night/shift.", "The night_shift."]),
        ("St. Mary's", ["At St Marys."]),
        ("corazón", ["Mi corazon."]),
        ("hospital.", ["The hospital was cold."]),
    ],
)
def test_blacking_out_shows_the_cards_that_nearly_have_the_phrase(facilitator, phrase, near):
    room, _ = answered(facilitator, [*near, "A hospitality shift at night."])

    reply = room.call("POST", "/black-out", phrase=phrase)

    assert {(left["place"], left["text"]) for left in reply["leftovers"]} == {("card", text) for text in near}


def test_a_theme_that_the_facilitator_named_outlives_its_cards(facilitator):
    room, phones = answered(facilitator, PLANTED)
    room.suggest("Miscarriage", PLANTED)
    room.call("PUT", f"/themes/{room.board['themes'][0]['id']}", name="Grief")

    for phone in phones:
        phone.withdraw(0)

    assert room.theme_names == ["Grief"]


def test_a_withdrawal_while_themes_are_being_worked_out_is_not_undone(facilitator):
    room, phones = answered(facilitator, [*PLANTED, "Loss."])
    basis = {card["id"]: card["text"] for card in room.board["cards"]}
    for phone in phones[:2]:
        phone.withdraw(0)

    room.suggest("Miscarriage", [*PLANTED, "Loss."], basis)

    assert (room.theme_names, TRACE.search(facilitator.stored)) == (["#1"], None)


def test_blacking_out_shows_the_facilitator_her_own_words_that_hold_it_and_leaves_them(facilitator):
    texts = ["My cancer treatment.", "Cancer-treatment again.", "Cancer.", "Her cancer."]
    room, _ = answered(facilitator, texts)
    room.suggest("Cancer", texts)
    for name in ("Living with cancer", "The body"):
        room.call("POST", "/themes", step=0, name=name)
    room.call("PUT", "/notes", notes="Slower.\nAsk about TREATMENT.", version=UNWRITTEN)
    room.call("PUT", "/notes", notes="One spoke of the cancer treatment.", audience="sponsor", version=UNWRITTEN)

    reply = room.call("POST", "/black-out", phrase="cancer treatment")

    assert [(left["place"], left["text"]) for left in reply["leftovers"]] == [
        ("theme", "Living with cancer"),
        ("private", "Ask about TREATMENT."),
        ("sponsor", "One spoke of the cancer treatment."),
    ]
    assert (reply["cards"], room.theme_names) == (2, ["#1", "Living with cancer", "The body"])


NIGHT_SHIFTS = ["night shift", "Night-Shift", "NIGHTSHIFT", "night \n shift", "night – shift", "night\u2011shift"]


@pytest.mark.parametrize(
    ("phrases", "written", "spared"),
    [
        (NIGHT_SHIFTS, NIGHT_SHIFTS, ["fortnight shift", "night shifted", "night, shift"]),
        (["Café Straße", "cafe\u0301 strasse"], ["CAFÉ STRASSE", "cafe\u0301-straße"], ["Café"]),
        (["Isa", "I-sa"], ["ISA"], ["visa"]),
        (["Isa"], [], ["this is a start"]),
        (["-"], ["-"], ["calm"]),
    ],
)
def test_case_spacing_and_hyphens_do_not_matter_to_a_black_out(facilitator, phrases, written, spared):
    for phrase in phrases:
        room, _ = answered(facilitator, [*(f"a {text}." for text in written), *spared])

        room.call("POST", "/black-out", phrase=phrase)

        assert sorted(room.texts()) == sorted([*["a █████."] * len(written), *spared])


def test_an_open_review_is_sent_cards_again_only_after_a_change(facilitator):
    room, phones = answered(facilitator, PLANTED)
    known = {"X-Known-Version": room.get("/cards").headers["X-Version"]}
    assert facilitator.http.get(f"{room.api}/cards", headers=known).status_code == 204

    phones[0].withdraw(0)

    (question,) = facilitator.http.get(f"{room.api}/cards", headers=known).json["questions"]
    assert [card["text"] for card in question["cards"]] == PLANTED[1:]


def test_a_withdrawn_question_is_nowhere_and_nor_is_the_reply_that_quoted_it(facilitator):
    course = facilitator.start_course()
    facilitator.a_course = course.id
    workshop = Workshop(facilitator, course=course.id)
    workshop.withdraw()
    asked = {"code": workshop.room.code, "receipt": "a" * 32}
    facilitator.stranger.post("/api/inbox", json={**asked, "text": PLANTED[0], "share": "group"})
    workshop.room.do("end")
    course.call("PUT", f"/inbox/{course.call('GET', '/inbox')['questions'][0]['id']}", reply=PLANTED[1], shared=True)
    assert {"the store", "a new backup", f"{course.api}/inbox"} < workshop.traces()

    facilitator.stranger.post("/api/inbox/withdraw", json=asked)

    assert workshop.traces() == set()
    assert not TRACE.search(facilitator.stranger.get(f"/r/{course.code}/course").data)
