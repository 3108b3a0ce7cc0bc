"""The optional embedding model: it turns texts into vectors."""

from collections.abc import Sequence

import numpy
from numpy import float32
from numpy.typing import NDArray

from stillroom.jobs.pretrained import THEME_MODEL

_LONGEST_IN_TOKENS = 256


def embed(texts: Sequence[str]) -> NDArray[float32]:
    """Return one vector of length 1 for each text. This never uses the network."""
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    tokenizer_path, model_path = map(str, THEME_MODEL.paths())
    onnxruntime.disable_telemetry_events()
    settings = Tokenizer.from_file(tokenizer_path)
    settings.padding, settings.truncation = None, Truncation(max_length=_LONGEST_IN_TOKENS)
    tokenizer = settings.compile()
    session = onnxruntime.InferenceSession(model_path, providers=["CPUExecutionProvider"])

    def vector(text: str) -> NDArray[float32]:
        # One at a time: a quantised model's output depends a little on what else is in the batch.
        ids = numpy.array([tokenizer.encode(text).ids], dtype=numpy.int64)
        inputs = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)}
        mean: NDArray[float32] = session.run(None, inputs)[0][0].mean(axis=0)
        return mean / numpy.float32(numpy.linalg.norm(mean))

    return numpy.array([vector(text) for text in texts])
