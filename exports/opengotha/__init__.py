"""OpenGotha's tournament files, in and out."""

from pairwright.exports.opengotha.markup import recognises
from pairwright.exports.opengotha.reader import read
from pairwright.exports.opengotha.writer import write

__all__ = ["read", "recognises", "write"]
