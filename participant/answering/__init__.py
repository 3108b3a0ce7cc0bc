"""Sending, editing and withdrawing answers."""
