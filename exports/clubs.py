"""Clubs as the four characters that OpenGotha and the EGD keep of them."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, count

_LETTERS = 4


def short_clubs(clubs: Iterable[str]) -> dict[str, str]:
    """A short name for each, so that two clubs never become one. Case tells no clubs apart."""
    clubs = list(clubs)
    names = list({club.casefold(): club for club in reversed(clubs)}.values())[::-1]
    starts = Counter(_joined(name.split()).casefold() for name in names)
    words = Counter(word for name in names for word in set(name.casefold().split()))
    short = {name.casefold(): name for name in names if len(name) <= _LETTERS}
    taken = set(short)
    for name in names:
        if len(name) > _LETTERS:
            start = _joined(name.split())
            # Of "Go Club Lyon" and "Go Club Porto", the last word tells.
            own = _joined(word for word in name.split() if words[word.casefold()] == 1)
            plain = [start if starts[start.casefold()] == 1 else own or start]
            numbered = (f"{plain[0][: _LETTERS - len(str(n))]}{n}" for n in count(2))
            code = next(code for code in chain(plain, numbered) if code.casefold() not in taken)
            short[name.casefold()] = code
            taken.add(code.casefold())
    return {club: club if len(club) <= _LETTERS else short[club.casefold()] for club in clubs}


def _joined(words: Iterable[str]) -> str:
    return "".join(words)[:_LETTERS]
