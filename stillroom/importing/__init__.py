"""Turns a teacher's Word, PDF, OpenDocument, RTF or text file into a script's text."""

PASTE_INSTEAD = "copy its words and paste them in"  # The way out of any file that cannot be read.
