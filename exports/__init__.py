"""Every file format, in and out."""

from pairwright.exports.files import Reading, Written
from pairwright.exports.formats import read, write

__all__ = ["Reading", "Written", "read", "write"]
