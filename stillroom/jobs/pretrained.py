"""The public models that Stillroom can use. Each is downloaded once into the user's cache, and then works offline."""

import errno
import os
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from stillroom import bounds
from stillroom.jobs.worker_process import report_progress
from stillroom.language.translatable import Translatable, _
from stillroom.refusal import Refusal

_PROGRESS_STEP_BYTES = 250_000


@dataclass(frozen=True, kw_only=True)
class Pretrained:
    name: Translatable
    repository: str
    files: tuple[str, ...]
    megabytes: int
    libraries: tuple[str, ...]
    without_libraries: Translatable

    @property
    def has_libraries(self) -> bool:
        return all(map(find_spec, ("huggingface_hub", *self.libraries)))

    def require_libraries(self) -> None:
        if not self.has_libraries:
            raise Refusal("no_model", self.without_libraries)

    def download(self) -> None:
        """Download any files not yet cached. The hub's client draws progress in a terminal; a worker reports it."""
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_XET"] = "1"
        from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
        from huggingface_hub.utils import tqdm  # type: ignore[attr-defined]

        constants.DOWNLOAD_CHUNK_SIZE = _PROGRESS_STEP_BYTES
        arrived, expected = 0, self.megabytes * bounds.MEGABYTE

        class Reporting(tqdm):
            def update(self, n: float | None = 1) -> None:
                nonlocal arrived
                arrived += int(n or 0)
                report_progress(min(arrived / expected, 1))
                super().update(n)

        try:
            for name in self.files:
                if not self._cached(name):
                    # Offline this fails at once, where a download would keep trying.
                    get_hf_file_metadata(hf_hub_url(self.repository, name))
                    hf_hub_download(self.repository, name, tqdm_class=Reporting)
        except Exception as fault:  # The client raises many types, and changes them between versions.
            if getattr(fault, "errno", None) == errno.ENOSPC:
                why = _("%(model)s was not downloaded, because the disk is full.", model=self.name)
            else:
                why = _(
                    "%(model)s was not downloaded, because Stillroom could not reach it on the internet.",
                    model=self.name,
                )
            raise Refusal("no_model", why) from None

    def is_downloaded(self) -> bool:
        return all(map(self._cached, self.files))

    def paths(self) -> list[Path]:
        found = [path for name in self.files if (path := self._cached(name))]
        if len(found) < len(self.files):
            raise Refusal(
                "no_model",
                _("%(model)s needs one download of %(size)s MB.", model=self.name, size=self.megabytes),
                can_download=True,
            )
        return found

    def _cached(self, name: str) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        path = try_to_load_from_cache(self.repository, name)
        return Path(path) if isinstance(path, str) else None


THEME_MODEL = Pretrained(
    name=_("The model for suggestions"),
    repository="Xenova/all-MiniLM-L6-v2",
    files=("tokenizer.json", "onnx/model_quantized.onnx"),
    megabytes=24,
    libraries=("onnxruntime", "tokenizers"),
    without_libraries=_(
        "Suggestions need libraries that are not installed here. The README’s start commands bring them, "
        "unless none are made for this computer."
    ),
)
_VOICE_FILE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
VOICE = Pretrained(
    name=_("The built-in voice"),
    repository="rhasspy/piper-voices",
    files=(f"{_VOICE_FILE}.json", _VOICE_FILE),
    megabytes=64,
    libraries=("piper",),
    without_libraries=_(
        "The built-in voice needs libraries that are not installed here. The README’s start commands "
        "bring them as the extra “voice”, unless none are made for this computer."
    ),
)
