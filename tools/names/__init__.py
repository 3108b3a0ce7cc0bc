"""Training the name tagger."""
