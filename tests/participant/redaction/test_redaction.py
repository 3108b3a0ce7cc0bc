"""What is taken out of an answer before it is stored, and what must stay."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from participant.redaction.redact import redact
from tests.support.server import ROOT
from tests.support.workshop import stored_bytes

CONTACTS = {
    "[email]": [
        "jo.b+calm@example.co.uk",
        "JO@EXAMPLE.COM",
        "jo at example dot com",
        "jo (at) example.org",
        "jo@gmail",
    ],
    "[link]": [
        "https://example.com/a?b=1",
        "www.example.org",
        "example.com/me",
        "t.me/quiet_one",
        "t.me/calm",
        "youtu.be/rest",
        "about.me/priya",
        "Example.Com",
    ],
    "[handle]": ["@quiet.one_9", "@jo@example.social", "u/quiet_one"],
    "[phone]": [
        "+44 7700 900123",
        "07700900123",
        "(202) 555-0143",
        "202.555.0143",
        "555-0143",
        "+49 (0)30 901820",
        "030 / 901820",
        "01 99 00 12 34",
        "01.99.00.12.34",
        "+1-202-555-0143",
        "2025550143",
        "202-555-1000",
        "612345678",
        "612 345 678",
        "7700900123",
        "447700900123",
        "٠٧٧٠٠٩٠٠١٢٣",
        "oh seven seven double oh nine zero zero",
    ],
}


@pytest.mark.parametrize(("contact", "label"), [(contact, label) for label in CONTACTS for contact in CONTACTS[label]])
def test_a_contact_detail_always_goes(contact, label):
    assert redact(f"Reach me: {contact}.", keep=[contact]).text == f"Reach me: {label}."


@pytest.mark.parametrize(
    "marked",
    [
        "I was cruel to my sister <Anna>.",
        "my sister <anna> never knew",
        "my brother <oluwatobi> never knew",
        "My daughter <Hope> saw it all.",
        "Dr <Okafor> was right, and so was Mrs. <Green>.",
        "My name is <Grace> and I am tired.",
        "I'm <Xiadani>.",
        "Thank you for this. - <Joy>",
        "Thank you.\n<Tevita>",
        "I should have been there for <Nomvula>.",
        "I lied to <Will> about it.",
        "<Sarah> couldnt forgive me, and <mike> hasnt either",
        "<tom> didnt come",
        "<lucy> apologised, but <tom> ghosted me",
        "<Tom> gaslighted me, and <Sarah> will never know.",
        "<Tom okonjima> hurt me",
        "<sarah> nearly cried when <tom> hurt her",
        "i miss <tom smith> and <sarah whitcombe>",
        "I met <Michael Parkinson>.",
        "<Priya> was kind to me.",
        "<Wiremu>'s face came back.",
        "<Mark> and I have not spoken.",
        "I thought of <Anna van der Berg> and <Jean-Luc O’Neill>.",
        "I kept thinking about <Ольга> today.",
        "Ich habe meiner Schwester <Wiebke> nie verziehen, und Herrn <Müller> auch nicht.",
        "Pensé en mi hermano <Iñaki>.",
        "J'ai pensé au visage d'<Élodie>.",
        "<Nick> is the one I think about.",
        "<Petrov>, I miss you",
        "i shouted at <tom>",
        "i never thanked <sarah connor> for it",
        "I was unfair to <Jack Hill>, to <Ji-woo> and to <J. K. Okafor>.",
        "Hope <Tom> is well.",
        "ich vermisse <jürgen> so sehr",
        "Ich wünsche <Annika> Frieden.",
        "hoy pensé mucho en <ximena>",
        "je pense souvent à <thibault>",
    ],
)
def test_a_name_goes(marked):
    text = marked.replace("<", "").replace(">", "")
    expected = "".join(part if at % 2 == 0 else "[name]" for at, part in enumerate(marked.replace(">", "<").split("<")))

    assert redact(text).text == expected


@pytest.mark.parametrize(
    "text",
    [
        "Hope. Grace. Joy.",
        "I felt Hope and a kind of Grace, then Joy.",
        "Will I ever stop? May I be kind. Hope is hard.",
        "Joy and Hope",
        "Peace, Love, Joy",
        "Mark my words, my brother will come round.",
        "The Buddha would laugh. On Tuesday in April I told God.",
        "3-5 breaths, then 4-7-8, counting 1 2 3 4 5 6 7 8.",
        "On 12/03/2019, 2021-06-14 and 14.06.2021, from 2008-2013, at 10.30-11.45 or @5pm.",
        "I breathed 4-7-8 4-7-8 4-7-8, then 4 4 4 4 4 4 4.",
        "I have Parkinson's, and my mum has Alzheimers.",
        "Order 12345678ab9c came late.",
        "I was tired.So tired.It passed.",
        "my mum realised and my sister texted but my dad wuold not",
        "I moved to Ljubljana and left Mum alone at Christmas.",
        "Ich habe meiner Schwester Unrecht getan und spüre Wärme, Scham und Selbstmitgefühl.",
        "Wärme, Ruhe, Dankbarkeit",
        "Tiefe Ruhe",
        "Nach zehn Atemzügen wurde der Gedankenkreisel leiser.",
        "Sentí mucha paz y un poco de esperanza.",
        "J'ai une pierre dans le ventre, mais tout est plus clair.",
        "Sinto muita calma e os ombros mais leves.",
        "I drew a long breath. Lol",
        "I flew from Houston to Paris, and then to China.",
        "I lost 1250000",
        "mark-12 was on the form, next to covid-19",
        "We owed 1 250 000, then 2.345.678, then 125000000, $61234567 or 61234567 euros.",
        "It cost 1500-2000, or 12345.67 in all.",
        "breathe in.out/in",
        "breathe.in/out, tired.sad/angry, hold.out/4",
        "I was tired.Online classes drain me.",
        "Ηρεμία café 平静 🙏",
        'calm, then "tight"; ok\n=1+1 -so tired <b>hi</b>',
    ],
)
def test_ordinary_words_stay(text):
    assert redact(text).text == text


def test_a_number_goes_however_many_come_before_it_and_whatever_follows():
    assert redact("1234567, " * 50 + "612345678").text.endswith(", [phone]")
    assert redact("07700 900123 2b").text == "[phone] 2b"


@pytest.mark.slow
def test_no_answer_makes_the_server_read_a_file():
    """In a new process, where no other test has loaded anything."""
    program = """
import os, sys
from participant.redaction.redact import prepare_redaction, redact
prepare_redaction()
sys.addaudithook(lambda event, details: print(details[0]) if event in ("open", "import") else None)
print(redact("Ich habe Annika nie verziehen: 612345678, 19999999, +81 3 1234 5678, in.out/in").text, flush=True)
os._exit(0)  # Closing down imports things too.
"""
    printed = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)

    assert printed.stdout == "Ich habe [name] nie verziehen: [phone], 19999999, [phone], in.out/in\n"


@given(st.text())
def test_any_text_can_be_redacted_and_keeping_every_name_leaves_none_labelled(text):
    assert redact(text, keep=redact(text).names).names == []


def test_the_reply_shows_what_was_stored_and_the_original_never_reaches_the_disk(facilitator):
    room = facilitator.open("[reflect] Well?", minimum=1).start()
    phone, text = room.join(), "I hurt my sister Annika, and Wendeline. Ring 07700 900123."

    reply = phone.answer(0, text).json
    assert reply == {"text": "I hurt my sister [name], and [name]. Ring [phone].", "names": ["Annika", "Wendeline"]}
    assert not any(secret in stored_bytes(facilitator.data) for secret in (b"Annika", b"Wendeline", b"900123"))

    stored = phone.answer(0, text, keep=["wendeline"]).json["text"]
    assert stored == "I hurt my sister [name], and Wendeline. Ring [phone]."
    assert not any(secret in stored_bytes(facilitator.data) for secret in (b"Annika", b"900123"))
    room.do("end")
    assert (room.texts(), phone.answer(0, text, keep=["wendeline"]).status_code) == ([stored], 200)


@pytest.mark.parametrize(
    ("text", "hide", "stored"),
    [
        ("my sister anna never knew", ["sister"], "my […] [name] never knew"),
        ("Cancer, the cancer, cancerous", ["cancer"], "[…], the […], cancerous"),
        ("I lied to Priya about my name", ["name"], "I lied to [name] about my […]"),
        ("The Night-shift, night  shift; it’s", ["night shift", "it's"], "The […], […]; […]"),
        ("so very very tired now", ["so very", "very tired", "so"], "[…] […] now"),
        ("a la la b", ["a la", "la la"], "[…] b"),
        ("去了面包店", ["面", "包"], "去了[…][…]店"),
    ],
)
def test_a_hidden_word_goes_everywhere_and_uncovers_no_name(text, hide, stored):
    assert redact(text, hide=hide).text == stored
