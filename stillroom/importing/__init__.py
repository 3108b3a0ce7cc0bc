"""Getting a script's text out of a teacher's file."""

PASTE_INSTEAD = "copy its words and paste them in"  # The way out of any file that cannot be read.
