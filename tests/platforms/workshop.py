"""The short workshop that is led on every platform."""

import io
from contextlib import ExitStack

import requests

from tests.support.documents import expected_steps, word_document
from tests.support.workshop import BEARER


def upload(server, name, content):
    url = f"{server.url}/api/drafts/file"
    return requests.post(url, files={"file": (name, content)}, headers=BEARER, timeout=120)


def imported_from_word(server):
    word_document().save(file := io.BytesIO())
    return upload(server, "Ānāpānasati.docx", file.getvalue()).json()["text"]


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
