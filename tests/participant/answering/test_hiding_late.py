"""Hiding words is accepted even once a question has closed. Nothing else about them is."""

import pytest

WRITTEN = "I told my sister Anna about the bakery in Leeds."


@pytest.fixture
def room(facilitator):
    return facilitator.open("[reflect] Well?", minimum=1).start()


@pytest.fixture
def phone(room):
    phone = room.join()
    phone.answer(0, WRITTEN, keep=["Anna"], share="group")
    room.do("close", step=0)
    return phone


@pytest.mark.both_databases
def test_hidden_words_leave_the_review_the_screens_theme_names_and_the_file(facilitator, room, phone):
    room.suggest("Bakery", [WRITTEN])
    room.do("show", step=0, card=room.card(WRITTEN)["id"])

    reply = phone.answer(0, WRITTEN, hide=["bakery"], share="group")

    assert room.texts() == [reply.json["text"]] == ["I told my sister [name] about the […] in Leeds."]
    assert (room.snapshot["showing"], room.theme_names) == (None, ["#1"])
    assert [word for word in (b"bakery", b"Bakery", b"Anna") if word in facilitator.stored] == []


def test_hiding_never_undoes_a_black_out(room, phone):
    room.call("POST", "/black-out", phrase="Leeds")

    assert phone.answer(0, WRITTEN, hide=["bakery"]).status_code == 200

    assert room.questions[0]["answers"] == [
        {"text": "I told my sister […] about the […] in █████.", "share": "facilitator"}
    ]


@pytest.mark.parametrize(
    "text",
    [WRITTEN, "I told my […] off.", "[…] Leeds and more.", "I told [stupid] Leeds.", "Leeds […] I", f"[…]{WRITTEN}"],
)
def test_no_word_comes_back_or_is_added(room, phone, text):
    stored = phone.answer(0, WRITTEN, hide=["bakery"], keep=["Anna"]).json["text"]

    assert (phone.answer(0, text, keep=["Anna"]).json["error"], room.texts()) == ("not_open", [stored])
