"""Choosing what people take home from a script or a room."""
