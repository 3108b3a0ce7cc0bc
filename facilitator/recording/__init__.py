"""Giving a script a recording: in the teacher's voice, in the built-in one, or from a file."""
