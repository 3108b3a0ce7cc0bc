"""Controlling Stillroom itself from its own pages."""
