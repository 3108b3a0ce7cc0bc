"""Servers that are only for measuring."""
