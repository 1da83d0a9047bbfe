"""Standings and tie-breaks, for players and teams, in any game."""

from pairwright.model.standings.boards import board_table
from pairwright.model.standings.lists import tiebreak_codes, tiebreak_presets
from pairwright.model.standings.report import club_table, standings
from pairwright.model.standings.tables import BoardTable, ClubTable, Row, Standings

__all__ = [
    "BoardTable",
    "ClubTable",
    "Row",
    "Standings",
    "board_table",
    "club_table",
    "standings",
    "tiebreak_codes",
    "tiebreak_presets",
]
