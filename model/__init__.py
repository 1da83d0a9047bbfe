"""The tournament document, and everything derived from it without pairing."""

from pairwright.model.document import Board, Bye, Game, Player, Round, Team, Tournament
from pairwright.model.notices import Notice, Refusal
from pairwright.model.pairing import Pairing
from pairwright.model.validation import parse_tournament

__all__ = [
    "Board",
    "Bye",
    "Game",
    "Notice",
    "Pairing",
    "Player",
    "Refusal",
    "Round",
    "Team",
    "Tournament",
    "parse_tournament",
]
