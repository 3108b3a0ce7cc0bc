"""Turns a teacher's Word, PDF, OpenDocument, RTF or text file into a script's text."""
