"""Sound, and the writing of its files."""
