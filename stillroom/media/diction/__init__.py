"""How the built-in voice says a text. A word in [[double brackets]] is given as phonemes."""
