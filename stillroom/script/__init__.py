"""Scripts: their steps, reading them from text, and the built-in practices."""
