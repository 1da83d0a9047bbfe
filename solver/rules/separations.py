"""Keeping apart those who share a club, a country or any other label."""

from dataclasses import dataclass
from functools import cache, reduce

import numpy as np

from pairwright.model.document.pairing_rules import PairingRules
from pairwright.model.document.pairing_rules import Separation as Setting
from pairwright.model.history import Flags, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.model.systems import SYSTEMS, SystemName
from pairwright.solver.rules.criterion import Criterion
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.rule import PairRule, Relaxation, about, against_all

KEPT_APART = Phrase("title-separation", "no games within one {label}")
GAMES_WITHIN = Phrase("title-same-label", "games within one {label}")
COUNTS_GAMES_WITHIN = Phrase(
    "counts-same-label", "The number of games between two with the same {label}."
)
SAME_LABEL = Phrase("same-label", "{first} and {second} have the same {label}, {value}.")
ALL_OF_SAME_LABEL = Phrase(
    "out-by-label", "{player} may not meet {players}, of the same {label}, {value}."
)
EXEMPT_GAME = Phrase(
    "exempt-from-separation",
    "{first} and {second} have the same {label}, {value}. They may meet because both are among "
    "the leaders, or both on the lowest score.",
)
UNUSED_LABEL = Phrase(
    "unused-label", "Nobody has the label {label}, so it keeps nobody apart. Check its spelling."
)
LABEL_TOO_LARGE = Phrase(
    "label-too-large",
    "{count} of the {total} to pair have the same {label}, {value}, so {games} {label} games "
    "are unavoidable.",
)
LABEL_ONE_TOO_LARGE = Phrase(
    "label-one-too-large",
    "{count} of the {total} to pair have the same {label}, {value}, so 1 {label} game "
    "is unavoidable.",
)
SOFTEN = Phrase(
    "remedy-soften",
    "Let those of one {label} meet where nothing else is possible: "
    "the round then has as few such games as it can.",
)


@dataclass(frozen=True, eq=False)
class Separation:
    """One of the organiser's or the system's separations, as it applies to one round."""

    position: Position
    setting: Setting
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
        return phrase(**about(self.position, a, b), **self._label_of(a))

    def as_rule(self) -> PairRule:
        return PairRule(
            f"same-{self.setting.label}",
            KEPT_APART(label=self.setting.label),
            self.separates,
            self.explain,
            lambda a, others: ALL_OF_SAME_LABEL(
                **against_all(self.position, a, others), **self._label_of(a)
            ),
            relaxation=lambda: Relaxation(self._softened, SOFTEN(label=self.setting.label)),
            explain_shortage=self._too_large,
            # Results decide who is exempt.
            ahead=lambda is_hopeful: None if is_hopeful and self.exempt else self.shares,
        )

    def _label_of(self, entrant: int) -> dict[str, str]:
        label = self.setting.label
        return {"label": label, "value": self.position.history.entrants[entrant].label(label)}

    def _softened(self, settings: PairingRules) -> PairingRules:
        given = settings.separations
        given = given if self.setting in given else [*given, self.setting]
        soft = self.setting.replace(label=self.setting.label, strength="unless-impossible")
        return settings.replace(separations=[soft if s == self.setting else s for s in given])

    def _too_large(self, left_over: list[int], games: int) -> Notice | None:
        """The commonest cause of an impossible round: one club is more than half of the field."""
        if len(set(self.group[left_over].tolist())) != 1:
            return None
        present = self.position.present
        mates = present[self.group[present] == self.group[left_over[0]]]
        return (LABEL_TOO_LARGE if games > 1 else LABEL_ONE_TOO_LARGE)(
            count=len(mates),
            total=len(present),
            games=games,
            ids=self.position.history.ids(mates),
            **self._label_of(mates[0]),
        )


def settings_in_force(position: Position) -> list[Setting]:
    """The organiser's separations for this round, then the system's for labels not mentioned.

    A limit mentions its label too: it would mean nothing if the default still barred every game.
    """
    tournament = position.tournament
    given = tournament.pairing.separations
    mentioned = {setting.label for setting in given}
    mentioned |= {limit.label for limit in tournament.pairing.limits}
    defaults = [s for s in _defaults(tournament.system) if s.label not in mentioned]
    return [s for s in (*given, *defaults) if s.strength != "off" and s.covers(position.round)]


@cache
def _defaults(system: SystemName) -> list[Setting]:
    return [Setting(**fields) for fields in SYSTEMS[system].separations]


def separations(position: Position, leaders: Flags | None = None) -> list[Separation]:
    """Unless the system says who leads, the leaders are those on the top score."""
    found, scores = [], position.score[position.present]
    for setting in settings_in_force(position):
        exempts_leaders = setting.exempt_leaders
        if exempts_leaders is None:
            exempts_leaders = position.tournament.system_info.exempts_leaders
        exempt = [_alone_on(position, scores.min())] if setting.exempt_tail else []
        if exempts_leaders:
            exempt.insert(0, _alone_on(position, scores.max()) if leaders is None else leaders)
        found.append(Separation(position, setting, label_groups(position, setting.label), exempt))
    return found


def of_strength(separated: list[Separation], strength: str) -> list[Separation]:
    return [separation for separation in separated if separation.setting.strength == strength]


def kept_apart(separated: list[Separation]) -> list[Criterion]:
    """For each label separated `unless-impossible`: the number of games that share it."""
    by_label: dict[str, list[Separation]] = {}
    for separation in of_strength(separated, "unless-impossible"):
        by_label.setdefault(separation.setting.label, []).append(separation)
    return [_same_label(label, each) for label, each in by_label.items()]


def _same_label(label: str, separated: list[Separation]) -> Criterion:
    def game(a: Ints, b: Ints) -> Ints:
        return reduce(np.logical_or, (s.separates(a, b) for s in separated)).astype(np.int64)

    return Criterion(
        f"same-{label}",
        GAMES_WITHIN(label=label),
        COUNTS_GAMES_WITHIN(label=label),
        game,
        explain_game=lambda a, b: [separated[0].explain(a, b)],
        is_reported=True,
    )


def exemptions_used(separated: list[Separation], games: Ints) -> list[Notice]:
    """A warning for each game that only an exemption saves from being barred or reported."""
    a, b = games.T
    return [
        separation.explain(first, second, EXEMPT_GAME)
        for separation in separated
        if separation.exempt and separation.setting.strength != "up-to-gap"
        for first, second in games[separation.shares(a, b) & ~separation.separates(a, b)].tolist()
    ]


def unused_labels(position: Position, separated: list[Separation]) -> list[Notice]:
    """A misspelt label would otherwise switch its rule off in silence."""
    named = [separation.setting.label for separation in separated]
    named += [limit.label for limit in position.tournament.pairing.limits]
    return [
        UNUSED_LABEL(label=label)
        for label in dict.fromkeys(named)
        if label not in ("club", "country")
        and not any(entrant.label(label) for entrant in position.history.entrants)
    ]


def plain(text: str) -> str:
    """Letter case and spacing make no difference to a label."""
    return " ".join(text.casefold().split())


def label_groups(position: Position, label: str) -> Ints:
    values = [entrant.label(label) for entrant in position.history.entrants]
    if not any(values):
        return np.arange(len(values))
    folded = {value: plain(value) for value in set(values)}
    first_with: dict[str, int] = {}
    groups = [first_with.setdefault(folded[v], n) if folded[v] else n for n, v in enumerate(values)]
    return np.array(groups, dtype=np.int64)


def _alone_on(position: Position, score: int) -> Flags:
    """Those on this score. While the whole field is level there are no leaders and no tail."""
    members: Flags = position.score == score
    return members & ~members[position.present].all()
