"""Suggesting themes for a question's cards, on this computer."""
