"""The tournament document and its parts."""

from pairwright.model.document.base import MAX_PLAYERS, MAX_ROUNDS, Colour, Part, RoundRange
from pairwright.model.document.decisions import (
    Adjustment,
    BookedBye,
    ForbiddenGroup,
    ForcedPair,
    LineUp,
    VirtualPoints,
)
from pairwright.model.document.entrants import Entrant, Player, Team
from pairwright.model.document.rounds import Board, Bye, ByeKind, Game, Result, Round
from pairwright.model.document.tournament import SystemName, Tournament

__all__ = [
    "MAX_PLAYERS",
    "MAX_ROUNDS",
    "Adjustment",
    "Board",
    "BookedBye",
    "Bye",
    "ByeKind",
    "Colour",
    "Entrant",
    "ForbiddenGroup",
    "ForcedPair",
    "Game",
    "LineUp",
    "Part",
    "Player",
    "Result",
    "Round",
    "RoundRange",
    "SystemName",
    "Team",
    "Tournament",
    "VirtualPoints",
]
