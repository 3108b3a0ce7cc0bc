"""The optional embedding model: fetching it once, and turning texts into vectors."""

import errno
import os
from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from stillroom import bounds
from stillroom.process.worker_process import report_progress
from stillroom.refusal import Refusal

if TYPE_CHECKING:
    from numpy import float32
    from numpy.typing import NDArray

MEGABYTES = 24
_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_LIBRARIES = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")
_LONGEST_IN_TOKENS = 256
_PROGRESS_STEP_BYTES = 250_000


def require_libraries() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise Refusal(
            "no_model",
            "Suggestions need libraries that are not installed here. The README’s start commands bring them, "
            "unless none are made for this computer.",
        )


def download() -> None:
    """Into the user's cache. In a terminal the hub's client draws the progress; a worker reports it."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_XET"] = "1"
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.utils import tqdm  # type: ignore[attr-defined]

    constants.DOWNLOAD_CHUNK_SIZE = _PROGRESS_STEP_BYTES
    arrived = 0

    class Reporting(tqdm):
        def update(self, n: float | None = 1) -> None:
            nonlocal arrived
            arrived += int(n or 0)
            report_progress(min(arrived / (MEGABYTES * bounds.MEGABYTE), 1))
            super().update(n)

    try:
        for name in _FILES:
            if not _cached(name):
                get_hf_file_metadata(hf_hub_url(_REPOSITORY, name))  # Fails at once offline; a download retries.
                hf_hub_download(_REPOSITORY, name, tqdm_class=Reporting)
    except Exception as fault:  # The client has many kinds, and changes them between versions.
        raise not_downloaded(disk_full=getattr(fault, "errno", None) == errno.ENOSPC) from None


def not_downloaded(*, disk_full: bool = False) -> Refusal:
    cause = "the disk is full" if disk_full else "Stillroom could not reach it on the internet"
    return Refusal("no_model", f"The model for suggestions was not downloaded, because {cause}.")


def _cached(name: str) -> str | None:
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(_REPOSITORY, name)
    return path if isinstance(path, str) else None


def embed(texts: Sequence[str]) -> "NDArray[float32]":
    """One vector of length 1 for each text. This never uses the network."""
    import numpy
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    tokenizer_path, model_path = map(_cached, _FILES)
    if not (tokenizer_path and model_path):
        raise Refusal("no_model", f"Suggestions need one download of {MEGABYTES} MB.", can_download=True)
    onnxruntime.disable_telemetry_events()
    settings = Tokenizer.from_file(tokenizer_path)
    settings.padding, settings.truncation = None, Truncation(max_length=_LONGEST_IN_TOKENS)
    tokenizer = settings.compile()
    session = onnxruntime.InferenceSession(model_path, providers=["CPUExecutionProvider"])

    def vector(text: str) -> "NDArray[float32]":
        # One at a time: a quantised model's output depends a little on what else is in the batch.
        ids = numpy.array([tokenizer.encode(text).ids], dtype=numpy.int64)
        inputs = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)}
        mean: NDArray[float32] = session.run(None, inputs)[0][0].mean(axis=0)
        return mean / numpy.float32(numpy.linalg.norm(mean))

    return numpy.array([vector(text) for text in texts])
