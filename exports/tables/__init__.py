"""Pairings, standings and ratings as neutral tables, which every kind of output draws from."""

from pairwright.exports.tables.crosstables import crosstable as crosstable
from pairwright.exports.tables.pairings import by_name_table as by_name_table
from pairwright.exports.tables.pairings import pairing_table as pairing_table
from pairwright.exports.tables.standings import boards_table as boards_table
from pairwright.exports.tables.standings import category_tables as category_tables
from pairwright.exports.tables.standings import clubs_table as clubs_table
from pairwright.exports.tables.standings import ratings_table as ratings_table
from pairwright.exports.tables.standings import standings_table as standings_table
from pairwright.exports.tables.table import Column as Column
from pairwright.exports.tables.table import Table as Table
from pairwright.exports.tables.table import Worded as Worded
