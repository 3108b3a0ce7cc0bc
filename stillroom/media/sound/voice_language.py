"""Whether the built-in voice speaks a script's language."""

from dataclasses import dataclass

from stillroom.jobs.kinds import SCRIPT_JOB
from stillroom.jobs.worker import in_worker
from stillroom.language.detect import language_code
from stillroom.language.english import is_english
from stillroom.language.speaking import current_locale
from stillroom.language.translatable import _
from stillroom.media.sound.outline import Outline
from stillroom.refusal import Refusal


def require_english(outline: Outline) -> None:
    in_worker(SCRIPT_JOB, _require_english, "\n".join(outline.words.values()))


def _require_english(text: str) -> None:
    if is_english(text):
        return
    if (code := language_code(text)) in ("en", ""):
        raise Refusal(
            "no_voice",
            _(
                "The built-in voice speaks only English, and this script is not all in English. "
                "Record it in your own voice, or use a recording that you have."
            ),
        )
    raise Refusal(
        "no_voice",
        _(
            "The built-in voice speaks only English, and this script is in %(language)s. "
            "Record it in your own voice, or use a recording that you have.",
            language=_LanguageName(code),
        ),
    )


@dataclass(frozen=True)
class _LanguageName:
    """It becomes a name only when it is shown, in the reader's language."""

    code: str

    def __str__(self) -> str:
        return str(current_locale().languages.get(self.code, self.code))
