"""OpenGotha's tournament files, in and out."""

from pairwright.exports.opengotha.markup import recognises as recognises
from pairwright.exports.opengotha.reader import read as read
from pairwright.exports.opengotha.writer import write as write
