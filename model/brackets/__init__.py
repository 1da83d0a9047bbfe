"""Knockout and double-elimination brackets, derived from the rounds played."""

from pairwright.model.brackets.layout import Fixture, Side, Source
from pairwright.model.brackets.progress import Bracket, Match, bracket_of

__all__ = ["Bracket", "Fixture", "Match", "Side", "Source", "bracket_of"]
