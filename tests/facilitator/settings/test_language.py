"""Whose language each page, refusal, report and export is in."""

import json
import re

import pytest

from stillroom.language.catalogues import languages
from tests.support.workshop import KEY, plain

GERMAN, FRENCH = {"Accept-Language": "de"}, {"Accept-Language": "fr"}
SCALE = "[scale 0-4] Ruhig?"


@pytest.fixture
def browser(facilitator):
    signed_in = facilitator.app.test_client()
    signed_in.get(f"/sign-in?key={KEY}")
    return signed_in


def choose(teacher, language):
    return teacher.put("/api/language", json={"language": language})


def language_of(reply):
    return re.search('<html lang="(.*?)"', reply.text)[1]


def rated(facilitator):
    room = facilitator.open(f"{SCALE}\n{SCALE}").start()
    room.rate(0, [1, 1, 2])
    room.do("next")
    room.rate(1, [2, 3, 4], changes=[1, 2, 2])
    room.do("end")
    return room


def test_her_choice_outweighs_her_browser_for_her_pages_and_remotes_alone(facilitator, browser):
    room, other = facilitator.open("Hello."), facilitator.add_teacher("Second")
    others_browser = facilitator.app.test_client()
    others_browser.get(f"/sign-in?key={other.key}")

    def spoken():
        pages = [(browser, "/console"), (facilitator.stranger, f"/remote/{room.id}"), (others_browser, "/console")]
        pages += [(browser, f"/r/{room.code}"), (facilitator.http, "/console")]
        return [language_of(client.get(path, headers=GERMAN)) for client, path in pages]

    assert spoken() == ["de"] * 5
    choose(facilitator.http, "es")
    assert spoken() == ["es", "es", "de", "de", "de"]
    choose(facilitator.http, "")
    assert spoken() == ["de"] * 5


def test_a_language_that_we_lack_is_refused(facilitator):
    room = facilitator.open("Hello.")

    for reply in (choose(facilitator.http, "xx"), room.attempt("wall_language", language="xx")):
        assert (reply.status_code, reply.json["message"]) == (400, f"language: Choose from {', '.join(languages())}.")


def test_a_refusal_keeps_its_word_in_every_language(facilitator):
    commands = f"/api/rooms/{facilitator.open('Hello.').id}/commands"

    replies = [facilitator.http.post(commands, json={"do": "hold"}, headers=one).json for one in (GERMAN, {}, FRENCH)]

    assert replies == [
        {"error": "not_now", "message": "Das geht jetzt nicht: Der Raum hat noch nicht begonnen."},
        {"error": "not_now", "message": "That cannot be done now: the room has not started."},
        {"error": "not_now", "message": "Impossible pour l’instant\u00a0: la séance n’a pas commencé."},
    ]


def test_a_report_is_in_its_readers_language_and_its_controls_in_hers(facilitator):
    address = f"/console/rooms/{rated(facilitator).id}/report"

    own, for_a_reader, unknown = (
        " ".join(plain(facilitator.http.get(address + query, headers=GERMAN).text).split())
        for query in ("", "?language=fr", "?language=xx")
    )

    assert "Der Durchschnitt lag zuerst bei 1,33, aus 3 Antworten, und dann bei 3, aus 3 Antworten." in own
    assert "stiegen die Werte im Durchschnitt um 1,67 Punkte (Konfidenzintervall (95 %): +0,23 bis +3,1)." in own
    assert "ont augmenté de 1,67 point en moyenne (intervalle de confiance à 95 % : de +0,23 à +3,1)." in for_a_reader
    assert ("Drucken" in for_a_reader, "Durchschnitt" in for_a_reader, unknown) == (True, False, own)


def test_only_the_markdown_export_follows_her_language(facilitator):
    room = rated(facilitator)

    def exported(extension, headers):
        return facilitator.http.get(f"/api/rooms/{room.id}/export.{extension}", headers=headers).text

    assert "Durchschnitt 1,33, Standardabweichung 0,58." in exported("md", GERMAN)
    assert (exported("csv", GERMAN), exported("json", GERMAN)) == (exported("csv", {}), exported("json", {}))


def test_a_part_that_she_calls_grounding_is_not_taken_for_the_detour(facilitator):
    room = facilitator.open("## Grounding\nStand.\n\n## Unplanned\nSit.").start()

    asked = room.do("ask", text="Well?")["detour"]
    grounded = room.do("ground")["detour"]
    review = facilitator.http.get(f"/console/rooms/{room.id}/review", headers=GERMAN).text

    assert (asked["grounding"], grounded["grounding"]) == (False, True)
    parts = re.findall(r'<th scope="row" dir="auto">(.*?)<', review)
    assert parts == ["Grounding", "Unplanned", "Ungeplant", "Erdung"]


def test_a_changed_length_reaches_consoles_in_every_language_and_programs_in_english(facilitator):
    room = facilitator.open("[silence 60s]").start()
    console, phone = room.console(), room.join()

    reply = facilitator.http.post(f"/api/rooms/{room.id}/commands", json={"do": "extend"}, headers=GERMAN).json

    assert reply["labels"] == phone.latest("room")["labels"] == {"0": "Silence · 1 min 30 s"}
    assert console.latest("room")["labels_in"]["de"] == {"0": "Stille · 1 min 30 s"}
    assert "Stille" not in json.dumps(phone.latest("room"))
