"""The short workshop that is led on every platform."""

import io
from contextlib import ExitStack

import requests

from stillroom.media.sound.outline import take_key
from tests.support.documents import expected_steps, word_document
from tests.support.sound import SOUNDS, a_take, listen
from tests.support.waiting import eventually
from tests.support.workshop import BEARER


def upload(server, name, content):
    url = f"{server.url}/api/drafts/file"
    return requests.post(url, files={"file": (name, content)}, headers=BEARER, timeout=120)


def imported_from_word(server):
    word_document().save(file := io.BytesIO())
    return upload(server, "Ānāpānasati.docx", file.getvalue()).json()["text"]


def record_a_practice(server):
    """Returns the address of its recording."""
    api = f"/api/scripts/{server.save('Rest. [silence 5 s] [bell]')}"
    kept = server.send("PUT", f"{api}/takes/{take_key('Rest.')}", a_take())
    assert kept.ok, kept.text
    server.call(f"{api}/making", {"voice": "own"})
    eventually(lambda: server.call(f"{api}/making")["state"] in ("idle", "failed"), 120)
    made = server.send("GET", f"{api}/recording").content
    assert [heard.pitch for heard in listen(made, gap=2)] == [440, 260]
    for content in ((SOUNDS / "tone.m4a").read_bytes(), a_take(), made):
        kept = server.send("PUT", f"{api}/recording", content)
        assert kept.ok, kept.text
    return f"{api}/recording"


def lead_a_workshop(server):
    room = server.open(imported_from_word(server) + "\n\n[reflect] What did you notice?", minimum=2)
    question = len(expected_steps())
    with ExitStack() as connections:
        phones = [connections.enter_context(room.join()) for _ in range(3)]
        room.start().do("goto", step=question)
        assert all(phone.next("room", lambda snapshot: snapshot["step"] == question) for phone in phones)
        for text in ("I shouted at Tom", "Mein Atem wurde ruhiger, ganz müde"):
            assert room.answer(question, text).ok
        room.do("end")

    assert sorted(room.texts()) == ["I shouted at [name]", "Mein Atem wurde ruhiger, ganz müde"]
    for kind, sign in (("csv", "müde".encode()), ("xlsx", b"PK")):
        assert sign in requests.get(f"{server.url}{room.api}/export.{kind}", headers=BEARER, timeout=120).content
    return room
