"""A script's language, which chooses the voice that reads it."""

import pytest

from stillroom.language.detect import language_code
from stillroom.language.dictionary import dictionary

SCRIPTS = {
    "en": "Close your eyes and notice the breath. There is nothing to do.",
    "de": "Schließe die Augen und spüre den Atem. Es gibt nichts zu tun.",
    "es": "Cierra los ojos y siente la respiración. No hay nada que hacer.",
    "fr": "Ferme les yeux et sens ta respiration. Il n'y a rien à faire.",
    "pt": "Feche os olhos e sinta a respiração. Não há nada para fazer.",
    "nl": "Sluit je ogen en voel je adem. Je hoeft nu even helemaal niets te doen.",
    "it": "Chiudi gli occhi e senti il respiro. Non c'è niente da fare.",
    "sv": "Blunda och känn din andning. Det finns ingenting att göra.",
    "uk": "Закрийте очі та відчуйте своє дихання. Нічого не треба робити.",
    "zh": "请找一个舒服的姿势坐好，轻轻闭上眼睛，把注意力带到呼吸上。这个时候，什么都不需要做。",
}


@pytest.mark.parametrize("code", SCRIPTS)
def test_a_language_is_not_taken_for_its_neighbour(code):
    assert language_code(SCRIPTS[code]) == code


@pytest.mark.parametrize("text", ["", "1 2 3 🙏", "Hello.", "Om mani padme hum. " * 20, "ᚠᚢᚦᚨᚱᚲ ᚷᚹᚺᚾᛁᛃ ᛇᛈᛉᛊᛏᛒ"])
def test_too_little_to_go_on_gives_no_language(text):
    assert language_code(text) == ""


def test_only_the_start_of_a_long_script_is_read():
    assert language_code(f"{SCRIPTS['de']} " * 50 + " ".join(SCRIPTS.values()) * 1000) == "de"


def test_a_language_with_no_dictionary_has_no_known_words():
    assert ("andning" in dictionary("sv"), "breath" in dictionary("en")) == (False, True)
