"""Joining a room, and the phone and the wall while it runs."""
