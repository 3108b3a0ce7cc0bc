"""Leading a room."""
