"""Every tie-break by its name, and the codes that call for one: `NAME[:MP|:GP][/modifier...]`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from pairwright.model.document import Tournament
from pairwright.model.document.standings_rules import Edition
from pairwright.model.notices import Refusal
from pairwright.model.standings.event import Currency, Event
from pairwright.model.standings.figures import Figures, Splitter

Scope = Literal["any", "teams", "go", "swiss", "colours", "scores"]
Measure = Callable[[Event, "Code"], Figures | Splitter]
M = TypeVar("M", bound=Measure)


class TiebreakRefused(Refusal):
    """A code that cannot be used. In a stored list it is passed over with a warning."""


class UnknownTiebreak(TiebreakRefused):
    code = "unknown-tiebreak"
    message = "{tiebreak!r} is not a known tie-break or preset. The closest are: {closest}."


class UnknownModifier(TiebreakRefused):
    code = "unknown-tiebreak-modifier"
    message = "In {tiebreak!r}, {name} does not take {modifier!r}. It takes: {modifiers}."


class TiebreakNeedsTeams(TiebreakRefused):
    code = "tiebreak-needs-teams"
    message = "{tiebreak} is for teams, and these are standings of players. Choose another."


class TiebreakNotInRoundRobin(TiebreakRefused):
    code = "tiebreak-not-in-round-robin"
    message = "FIDE does not allow {tiebreak} in a round robin. Use DE, WIN, SB or KS instead."


@dataclass(frozen=True)
class Tiebreak:
    name: str
    description: str
    measure: Measure
    modifiers: str
    """The letters of those that it takes."""
    scope: Scope
    score: str | None
    """For a code that may lead a list, the score that it stands for."""
    needs_ratings: bool
    is_rate: bool
    """A share of 1, which people read as a percentage."""


@dataclass(frozen=True, eq=False)
class Code:
    """One entry of a list: a tie-break with its modifiers."""

    text: str
    tiebreak: Tiebreak
    edition: Edition
    unrated: int | None = None
    currency: Currency | None = None
    lowest: int = 0
    highest: int = 0
    limit: int = 0
    divisor: int | None = None
    forfeits_count: bool = False
    fore: bool = False
    reverse: bool = False

    def check(self, tournament: Tournament) -> None:
        """Refuse what has no meaning in this event, or what article 8 forbids."""
        scope = self.tiebreak.scope
        if (scope == "teams" or self.currency) and not tournament.teams:
            raise TiebreakNeedsTeams(field="tiebreaks", tiebreak=self.text)
        if scope == "swiss" and tournament.system_info.is_round_robin and self.edition >= 2026:
            raise TiebreakNotInRoundRobin(field="tiebreaks", tiebreak=self.text)


CATALOGUE: dict[str, Tiebreak] = {}


def tiebreak(
    name: str,
    description: str,
    modifiers: str = "",
    *,
    scope: Scope = "any",
    score: str | None = None,
    needs_ratings: bool = False,
    is_rate: bool = False,
) -> Callable[[M], M]:
    """Add a tie-break. Lists, help, forms, tables and the working then all know it.

    The function returns `Figures`, or a `Splitter` if the value depends on who is still tied.
    """

    def register(measure: M) -> M:
        CATALOGUE[name.upper()] = Tiebreak(
            name, description, measure, modifiers, scope, score, needs_ratings, is_rate
        )
        return measure

    return register


@dataclass(frozen=True)
class _Modifier:
    example: str
    argument: str
    sets: tuple[str, ...]


_MODIFIERS = {
    "C": _Modifier("/C1", "[1-9]", ("lowest",)),
    "M": _Modifier("/M1", "[1-9]", ("lowest", "highest")),
    "L": _Modifier("/L+1", "[+-][0-9]{1,3}", ("limit",)),
    "K": _Modifier("/K3", "[1-9][0-9]{0,2}", ("divisor",)),
    "U": _Modifier("/U1400", "[0-9]{1,4}", ("unrated",)),
    "P": _Modifier("/P", "", ("forfeits_count",)),
    "F": _Modifier("/F", "", ("fore",)),
    "R": _Modifier("/R", "", ("reverse",)),
    "V": _Modifier("/V2024", "202[46]", ("edition",)),
}
# The Handbook writes BH-C1 for BH/C1. The hyphens of SOSM-1, KS/L-1 and H2H-GD stay.
_MODIFIER_START = re.compile(r"/|(?<!H2H)-(?=[A-Z])")
_CURRENCY = re.compile(r":(MP|GP)\b")


def parse_code(text: str, edition: Edition, unrated: int | None) -> Code | None:
    """Read a code in any letter case. None if no tie-break has that name."""
    settings: dict[str, Any] = {"edition": edition, "unrated": unrated}
    if currency := _CURRENCY.search(text.upper()):
        settings["currency"] = currency[1]
    name, *modifiers = _MODIFIER_START.split(_CURRENCY.sub("", text.upper(), count=1))
    if (found := CATALOGUE.get(name)) is None:
        return None
    taken = {letter: _MODIFIERS[letter] for letter in found.modifiers + "V"}
    for written in modifiers:
        modifier, argument = taken.get(written[:1]), written[1:]
        if modifier is None or not re.fullmatch(modifier.argument, argument):
            raise UnknownModifier(
                field="tiebreaks",
                tiebreak=text[:40],
                name=found.name,
                modifier=f"/{written[:40]}",
                modifiers=[each.example for each in taken.values()],
            )
        settings |= dict.fromkeys(modifier.sets, int(argument) if argument else True)
    return Code(text, found, **settings)
