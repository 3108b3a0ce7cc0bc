"""Trains the name tagger from a folder of corpora. docs/names.md says what the folder holds."""

import argparse
from pathlib import Path
from random import Random

from participant.redaction import model_files
from participant.redaction.lexicon import Lexicon
from participant.redaction.network import Weights
from tools.names.build_lexicon import build_lexicon
from tools.names.examples import examples
from tools.names.fit import fit

_SEED = 1


def train(corpora: Path, lexicon: Lexicon, made_up: float = 1) -> Weights:
    return fit(examples(corpora, lexicon, Random(_SEED), made_up), _SEED)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    corpora = parser.parse_args().corpora
    lexicon = build_lexicon()
    weights = train(corpora, lexicon)
    model_files.write_lexicon(model_files.SHIPPED, lexicon)
    model_files.write_weights(model_files.SHIPPED, weights)


if __name__ == "__main__":
    main()
