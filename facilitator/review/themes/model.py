"""The optional embedding model: fetching it once, and turning texts into vectors."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from stillroom.refusal import Refusal

if TYPE_CHECKING:
    from numpy import float32
    from numpy.typing import NDArray

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_LIBRARIES = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")
_LONGEST_IN_TOKENS = 256


def require_libraries() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise Refusal(
            "no_model",
            'Themes by meaning need an extra. In Stillroom\'s folder, run: pip install ".[meaning]" '
            "and then: stillroom download-model",
        )


def download() -> None:
    """The hub's client shows progress, and keeps the files in the user's cache."""
    require_libraries()
    from huggingface_hub import hf_hub_download

    try:
        for name in _FILES:
            hf_hub_download(_REPOSITORY, name)
    except OSError:
        raise Refusal("no_model", "The model could not be downloaded. Check the connection and try again.") from None


def embed(texts: Sequence[str]) -> "NDArray[float32]":
    """One vector of length 1 for each text. This never uses the network."""
    import numpy
    import onnxruntime
    from huggingface_hub import try_to_load_from_cache
    from tokenizers import Tokenizer, Truncation

    tokenizer_path, model_path = (try_to_load_from_cache(_REPOSITORY, name) for name in _FILES)
    if not (isinstance(tokenizer_path, str) and isinstance(model_path, str)):
        raise Refusal(
            "no_model", "Themes by meaning need a model of 23 MB. To fetch it once, run: stillroom download-model"
        )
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
