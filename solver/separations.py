"""Keeping apart those who share a club, a country or any other label."""

from dataclasses import dataclass

import numpy as np

from pairwright.model.document.pairing_rules import Separation
from pairwright.model.history import Flags, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.position import Position
from pairwright.solver.rules import PairRule, about

SAME_LABEL = Phrase("same-label", "{first} and {second} have the same {label}, {value}.")
EXEMPT_GAME = Phrase(
    "exempt-from-separation",
    "{first} and {second} have the same {label}, {value}. They may meet because both are among "
    "the leaders, or both on the lowest score.",
)

UNUSED_LABEL = Phrase(
    "unused-label", "Nobody has the label {label}, so it keeps nobody apart. Check its spelling."
)

_DEFAULTS = {
    "weighted": (Separation(label="club", strength="never"),),
    "mcmahon": (
        Separation(label="club", strength="unless-impossible"),
        Separation(label="country", strength="up-to-gap", gap=1),
    ),
}


@dataclass(frozen=True, eq=False)
class Apart:
    """One separation as it applies to one round."""

    position: Position
    setting: Separation
    group: Ints
    """Equal for those who share the label. Whoever has none is a group alone."""
    exempt: list[Flags]
    """Two members of one of these sets may meet."""

    def shares(self, a: Ints, b: Ints) -> Flags:
        shared: Flags = self.group[a] == self.group[b]
        return shared

    def separates(self, a: Ints, b: Ints) -> Flags:
        separated = self.shares(a, b)
        for members in self.exempt:
            separated &= ~(members[a] & members[b])
        return separated

    def explain(self, a: int, b: int, phrase: Phrase = SAME_LABEL) -> Notice:
        label = self.setting.label
        value = self.position.history.entrants[a].label(label)
        return phrase(**about(self.position, a, b), label=label, value=value)

    def as_rule(self) -> PairRule:
        return PairRule(f"same-{self.setting.label}", self.separates, self.explain)


def settings_in_force(position: Position) -> list[Separation]:
    """The organiser's separations for this round, then the system's for labels not mentioned.

    A limit mentions its label too: it would mean nothing if the default still barred every game.
    """
    tournament = position.tournament
    given = tournament.pairing.separations
    mentioned = {setting.label for setting in given}
    mentioned |= {limit.label for limit in tournament.pairing.limits}
    defaults = [s for s in _DEFAULTS.get(tournament.system, ()) if s.label not in mentioned]
    return [s for s in (*given, *defaults) if s.strength != "off" and s.covers(position.round)]


def separations(position: Position, leaders: Flags | None = None) -> list[Apart]:
    """Unless the system says who leads, the leaders are those on the top score."""
    tail = _alone_on(position, position.score[position.present].min())
    if leaders is None:
        leaders = _alone_on(position, position.score[position.present].max())
    found = []
    for setting in settings_in_force(position):
        exempts_leaders = setting.exempt_leaders
        if exempts_leaders is None:
            exempts_leaders = position.tournament.system == "mcmahon"
        exempt = [leaders] * exempts_leaders + [tail] * setting.exempt_tail
        found.append(Apart(position, setting, label_groups(position, setting.label), exempt))
    return found


def separation_rules(aparts: list[Apart]) -> list[PairRule]:
    """The separations that remove pairs."""
    return [apart.as_rule() for apart in aparts if apart.setting.strength == "never"]


def exemptions_used(aparts: list[Apart], games: Ints) -> list[Notice]:
    """A warning for each game that only an exemption saves from being barred or reported."""
    a, b = games.T
    return [
        apart.explain(first, second, EXEMPT_GAME)
        for apart in aparts
        if apart.setting.strength != "up-to-gap"
        for first, second in games[apart.shares(a, b) & ~apart.separates(a, b)].tolist()
    ]


def unused_labels(position: Position) -> list[Notice]:
    """A misspelt label would otherwise switch its rule off in silence."""
    named = [setting.label for setting in settings_in_force(position)]
    named += [limit.label for limit in position.tournament.pairing.limits]
    return [
        UNUSED_LABEL(label=label)
        for label in dict.fromkeys(named)
        if label not in ("club", "country")
        and not any(entrant.label(label) for entrant in position.history.entrants)
    ]


def clubmates_met(position: Position, group: Ints, games: Ints) -> Ints:
    """How many games each entrant has within their group: those played, and these."""
    history = position.history
    met: Ints = (history.played & (group[history.opponent] == group)).sum(axis=0)
    met[games[group[games[:, 0]] == group[games[:, 1]]]] += 1
    return met


def label_groups(position: Position, label: str) -> Ints:
    """Letter case and spacing make no difference to a label."""
    values = [entrant.label(label) for entrant in position.history.entrants]
    plain = {value: " ".join(value.casefold().split()) for value in set(values)}
    first_with: dict[str, int] = {}
    groups = [first_with.setdefault(plain[v], n) if plain[v] else n for n, v in enumerate(values)]
    return np.array(groups, dtype=np.int64)


def _alone_on(position: Position, score: int) -> Flags:
    """Those on this score. While the whole field is level there are no leaders and no tail."""
    members: Flags = position.score == score
    return members & ~members[position.present].all()
