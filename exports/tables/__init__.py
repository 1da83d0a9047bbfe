"""Pairings, standings and ratings as neutral tables, which every kind of output draws from."""

from pairwright.exports.tables.pairings import by_name_table, pairing_table
from pairwright.exports.tables.table import Column, Table, Worded

__all__ = ["Column", "Table", "Worded", "by_name_table", "pairing_table"]
