"""How the built-in voice says things: the words that it is given, and its real phonemes."""

import json
import re
import subprocess
import sys

import pytest

from stillroom.media.diction.stretches import stretches
from tests.support.server import ROOT

WRITTEN_OUT = {
    "The forehead... the jaw… the neck . . . the hands.": "The forehead, | the jaw, | the neck, | the hands.",
    "Well...? May ___ be safe.": "Well? | May, | be safe.",
    "breathe in. breathe out.": "breathe in. | breathe out.",
    "in - out (gently)": "in, out, gently,",
    "Take 3-5 slow breaths.": "Take 3 to 5 slow breaths.",
    "5 – 10 min. of rest": "5 to 10 minutes of rest",
    "three-five breaths, not twenty-five breaths": "three to five breaths, not twenty-five breaths",
    "4-7-8, or 4-6 breathing": "4, 7, 8, or 4, 6 breathing",
    "Call 555-0134.": "Call 5 5 5, 0 1 3 4.",
    "6-7pm, or 7:00-8:00": "6 to 7 P.M, or 7 o'clock to 8 o'clock",
    "Hold for 30s, as in your 20s.": "Hold for 30 seconds, as in your twenties.",
    "1/2 an inch, 1½ hrs, 7/10, 24/7": "half an inch, 1 and a half hours, 7 out of 10, 24 7",
    "hands and/or feet, left/right, in/out": "hands and or feet, left or right, in and out",
    "6 breaths/min, w/ ease, ~3x": "6 breaths per minute, with ease, about 3 times",
    "Ask Dr. Lee, e.g. at example.org/sit": "Ask Doctor Lee, for example at example dot org slash sit",
    "inhale → exhale": "inhale, exhale",
    "Thank you 🙏": "Thank you",
    "Smile 🧘🏽‍♀️❤️ Rest :) now 🇬🇧": "Smile | Rest now",
    "LET IT GO, ALL OF US, with RAIN and STOP.": "let it go, all of us, with rain and stop.",
    "MBSR and IFS in the US": "MBSR and I.F.S in the U.S",
    "R-A-I-N, or S.T.O.P. again": "R.A.I.N, or S.T.O.P. again",
    "Sloooowly.": "slowly.",
    "[[həlˈəʊ]]": "həlˈəʊ",
}
# Each text, with a word that must be among its phonemes.
SOUNDS = {
    "Close your eyes.": "klˈəʊz",
    "GENTLY CLOSE THE EYES": "klˈəʊz",
    "Let your eyes close.": "klˈəʊz",
    "Keep still and close them.": "klˈəʊz",
    "We come to a close.": "klˈəʊz",
    "Stay close.": "klˈəʊs",
    "Keep close to the breath.": "klˈəʊs",
    "Hold the feeling close.": "klˈəʊs",
    "Think of a close friend.": "klˈəʊs",
    "Pay close attention.": "klˈəʊs",
    "A loved one, close and dear.": "klˈəʊs",
    "Notice where the feeling lives.": "lˈɪvz",
    "After a minute change sides.": "mˈɪnɪt",
    "Use the breath.": "jˈuːz",
    "It is of no use.": "jˈuːs",
    "Live fully.": "lˈɪv",
    "Join the live class.": "lˈaɪv",
    "All our lives.": "lˈaɪvz",
    "Kindness lives in you.": "lˈɪvz",
    "Read it slowly.": "ɹˈiːd",
    "You have just read it.": "ɹˈɛd",
    "Wind down.": "wˈaɪnd",
    "Feel the wind on your face.": "wˈɪnd",
    "The path winds uphill.": "wˈaɪndz",
    "You are tightly wound.": "wˈaʊnd",
    "An old wound.": "wˈuːnd",
    "A tear falls.": "tˈiə",
    "Tear the page.": "tˈeə",
    "Bow your head.": "bˈaʊ",
    "Come into bow pose.": "bˈəʊ",
    "Notice minute sensations.": "maɪnjˈuːt",
    "Rest for one minute.": "mˈɪnɪt",
    "Feel content.": "kəntˈɛnt",
    "The content of a thought.": "kˈɒntɛnt",
    "Thoughts present themselves.": "pɹɪzˈɛnt",
    "The present moment.": "pɹˈɛzənt",
    "Heavy as lead.": "lˈɛd",
    "Contract the muscles.": "kəntɹˈakt",
    "Separate your feet.": "sˈɛpəɹˌeɪt",
    "A separate self.": "sˈɛpɹət",
    "LET IT BE.": "ɪt",
    "This is MBSR.": "ˌɛmbˌiːʲˌɛsˈɑː",
    "A is for allow.": "ˈeɪ",
    "TAKE A BREATH.": "ɐ",
    "Namaste.": "nˌʌməstˈeɪ",
    "Ommm.": "ˈəʊm",
    "This is dukkha.": "dˈʊkə",
    "Notice anicca.": "ənˈɪtʃə",
    "Thank the saṅgha.": "sˈʌŋɡə",
    "Hold the asana.": "ðɪʲ",
    "Rest in Savasana.": "ʃəvˈɑːsənə",
    "Stand in tadasana.": "tədˈɑːsənə",
    "The seven chakras.": "tʃˈɑːkɹəz",
    "Cultivate metta, karuna, mudita.": "kˈʌltɪvˌeɪt",
    "Gate gate paragate.": "ɡˈʌteɪ",
    "Open the gate.": "ɡˈeɪt",
    "Natthi me saranam annam.": "nˈʌti",
}
# The voice's library must stay out of this process, as it does out of the server.
PHONEMES = """
import json, sys
from stillroom.media.sound.voice import BuiltInVoice
voice = BuiltInVoice("usual")
print(json.dumps({text: " ".join(voice.phonemes(text)) for text in json.load(sys.stdin)}))
"""


@pytest.mark.parametrize("text", WRITTEN_OUT)
def test_shorthand_is_written_out_and_a_pause_falls_at_each_bar(text):
    assert " | ".join(stretches(text)) == WRITTEN_OUT[text]


def test_a_long_sentence_is_cut_at_a_comma_and_loses_no_word():
    phrase = "and then the breath goes out again by itself"

    cut = list(stretches(", ".join([phrase] * 12) + " " + "on " * 200))

    assert cut[0] == ", ".join([phrase] * 5) + ","
    assert (max(map(len, cut)) <= 240, len(" ".join(cut).split())) == (True, 12 * 9 + 200)


def test_the_real_voice_gives_each_word_its_sound(voice):
    command = [sys.executable, "-c", PHONEMES]

    said = json.loads(subprocess.check_output(command, input=json.dumps([*SOUNDS, *WRITTEN_OUT]), text=True, cwd=ROOT))

    assert {text: said[text] for text, sound in SOUNDS.items() if sound not in re.split("[ .,]", said[text])} == {}
    assert [text for text in said if re.search("dˈaʃ|slˈaʃ|dˈɒt|ʌbz", said[text]) and "example.org" not in text] == []
