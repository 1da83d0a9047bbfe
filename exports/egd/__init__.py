"""The results table of the European Go Database, in and out."""

from pairwright.exports.egd.lines import recognises
from pairwright.exports.egd.reader import read
from pairwright.exports.egd.writer import write

__all__ = ["read", "recognises", "write"]
