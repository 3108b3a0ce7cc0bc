"""Getting a script's text out of a teacher's file."""
