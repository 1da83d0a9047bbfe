"""Legality and replay. Nothing here searches for a round."""
