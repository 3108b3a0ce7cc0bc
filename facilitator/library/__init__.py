"""The teacher's scripts, and the editor."""
