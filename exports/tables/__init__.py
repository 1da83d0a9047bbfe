"""Pairings, standings and ratings as neutral tables, which every kind of output draws from."""

from pairwright.exports.tables.crosstables import crosstable
from pairwright.exports.tables.pairings import by_name_table, pairing_table
from pairwright.exports.tables.standings import (
    boards_table,
    category_tables,
    clubs_table,
    ratings_table,
    standings_table,
)
from pairwright.exports.tables.table import Column, Table, Worded

__all__ = [
    "Column",
    "Table",
    "Worded",
    "boards_table",
    "by_name_table",
    "category_tables",
    "clubs_table",
    "crosstable",
    "pairing_table",
    "ratings_table",
    "standings_table",
]
