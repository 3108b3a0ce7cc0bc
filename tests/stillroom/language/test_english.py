"""Which scripts the built-in voice takes for English."""

import pytest

from stillroom.language.english import is_english
from stillroom.script.built_in import practices
from stillroom.script.summary import language_of

ENGLISH = [
    "Breathe.",
    "Silence.",
    "Relax. Let go.",
    "Practise.",
    "Recognise the colour.",
    "Realise. Visualise. Harmonise.",
    "Centre yourself. Savour it.",
    "Grey, cosy, marvellous.",
    "Unclench. Destress.",
    "Thoughts die away.",
    "Welcome, Siobhan.",
    "Take 3-5 mins, e.g. w/ MBSR.",
    "BREATHE IN. LET GO.",
    "Mmm. Rest.",
    "Rest in savasana.",
    "Om mani padme hum.",
    "Sabbe satta sukhi hontu. May all beings be happy.",
    "Rest.\nNatthi me saranam annam, buddho me saranam varam.",
    "Breathe in. Aniccā vata saṅkhārā, uppāda vaya dhammino.",
    "Na hi verena verani sammantidha kudacanam. Hatred never ends by hatred.",
    "Sarve bhavantu sukhinah, sarve santu niramayah. Be well.",
    "",
]
NOT_ENGLISH = [
    "Atme ein.",
    "ATME EIN.",
    "Die Hand ist warm.",
    "Bring die Hand in Position.",
    "Sei still.",
    "Wir üben Metta.",
    "Sabbe satta sukhi hontu. Mögen alle Wesen glücklich sein.",
    "Inspire. Expire.",
    "Respire.",
    "Respirez pour vous.",
    "Un moment de silence.",
    "Observe ton souffle.",
    "Inspira. Espira.",
    "No hay prisa.",
    "Om. Respira.",
    "Respira con calma, namaste.",
    "Senti il prana.",
    "Adem rustig in en uit.",
    "Дышите свободно.",
    "ゆっくり息をしてください。",
    "Let your shoulders drop and rest.\nLass die Schultern sinken und ruhe dich aus.",
]


@pytest.mark.parametrize("text", ENGLISH)
def test_english_is_english_however_short_and_whatever_it_borrows(text):
    assert is_english(text)


@pytest.mark.parametrize("text", NOT_ENGLISH)
def test_another_language_is_not_taken_for_english(text):
    assert not is_english(text)


def test_each_built_in_practice_is_judged_by_its_language():
    for entry in practices().values():
        text = "\n".join(step.text for step in entry.script.steps)
        assert is_english(text) == (language_of(entry.script) == "en"), entry.id
