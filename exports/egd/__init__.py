"""The results table of the European Go Database, in and out."""

from pairwright.exports.egd.lines import recognises as recognises
from pairwright.exports.egd.reader import read as read
from pairwright.exports.egd.writer import write as write
