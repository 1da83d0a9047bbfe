"""Knockout and double-elimination brackets, derived from the rounds played."""

from pairwright.model.brackets.layout import Side as Side
from pairwright.model.brackets.progress import Bracket as Bracket
from pairwright.model.brackets.progress import Match as Match
from pairwright.model.brackets.progress import bracket_of as bracket_of
