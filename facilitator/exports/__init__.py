"""A room's released answers, as JSON and as downloads."""
