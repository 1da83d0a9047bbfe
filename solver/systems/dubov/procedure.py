"""One bracket: its upfloaters (article 3.2.2), its shifters (3.2.4) and its transposition."""

from collections.abc import Iterator

import numpy as np

from pairwright.model.history import BLACK, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.engines.matching.bitsets import Term, members, set_of, total, union
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.rules.colours import MILD, Preferences, preferences, why_yields
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import UP, Position
from pairwright.solver.systems.dubov.wording import WORDINGS
from pairwright.solver.systems.fide.colours import ARTICLES
from pairwright.solver.systems.fide.field import Bracket, Field
from pairwright.solver.systems.fide.procedure import Mark, PairedRound, Pairs, Stage
from pairwright.solver.systems.fide.unpaired import Unpaired
from pairwright.solver.systems.fide.upfloating import Upfloating

CHOOSES = Phrase(
    "dubov-chooses",
    "The opponents of {player} so far have an average rating of {aro}, which is number {place} "
    "from the lowest of the {count} on that side of the bracket. From the lowest up, each takes "
    "the highest seed who is still free on the other side (articles 3.2.5 and 3.2.6).",
)
CHOOSES_BY_SEED = Phrase(
    "dubov-chooses-by-seed",
    "Nobody in the bracket has played yet, and {player} is number {place} of the {count} in its "
    "top half. Each in turn takes the highest seed who is still free in the lower half "
    "(articles 3.2.3 and 3.2.6).",
)
IS_CHOSEN = Phrase(
    "dubov-is-chosen",
    "{player} is number {place} by seed of the {count} on that side of the bracket. Those on the "
    "other side take the highest seed left, starting with whoever has had the weakest opponents, "
    "and {player} falls to {opponent} (article 3.2.6).",
)
IS_SHIFTED = Phrase(
    "dubov-is-shifted",
    "The two sides of the bracket do not pair off as they stand, so {player} changes sides, being "
    "as near the middle of the list as possible (articles 3.2.4 and 4.3).",
)
MAXIMUM_UPFLOATER = Phrase(
    "dubov-maximum-upfloater",
    "{player} has floated up {count} times, so others float up first where they can (C8).",
)


def dubov_preferences(position: Position) -> Preferences:
    """Article 1.6.4: before a first game, a player mildly prefers Black."""
    wishes = preferences(position)
    wants = np.where(wishes.wants == 0, BLACK, wishes.wants)
    return Preferences(wants, np.maximum(wishes.strength, MILD))


def average_ratings(position: Position) -> Ints:
    """Article 1.7: ARO, over the games played, with halves rounded up. 0 without a game."""
    history = position.history
    ratings = np.array([entrant.rating or 0 for entrant in history.entrants])
    sums, games = (
        (ratings[history.opponent] * history.played).sum(axis=0),
        history.played.sum(axis=0),
    )
    aro: Ints = ((2 * sums + games) // np.maximum(2 * games, 1)).astype(np.int64)
    return aro


def most_upfloats(position: Position) -> int:
    """Article 1.8: MaxT. An open-ended event counts as being as long as it has got."""
    return 2 + (position.tournament.total_rounds or position.round) // 5


class Dubov(Upfloating):
    wordings = WORDINGS

    def __init__(self, model: RoundModel) -> None:
        position = model.position
        field = Field(position, np.arange(len(position.score)), dubov_preferences(position))
        super().__init__(model, field)
        self._aro: list[int] = average_ratings(position)[field.entrants].tolist()
        [self._have_played] = field.sets(position.history.played.sum(axis=0) > 0)
        # C8 to C10 do not hold in the last round.
        upfloats = (position.floats == UP) & (not position.is_last_round)
        self._floated_up = union(field.sets(*upfloats[-1:]))
        counts = field.classes(upfloats.sum(axis=0)).items()
        self._maximum_upfloaters = {n: p for n, p in counts if n >= most_upfloats(position)}

    def _quality(self, bracket: Bracket) -> Iterator[Stage]:
        """C7 to C10, for any choice of upfloaters."""
        field, residents, lower = self.field, bracket.residents, bracket.lower
        denied = field.same_colour(residents)
        denied += [
            Term(seekers & lower, seekers & residents, 2)
            for seekers in (field.want_white, field.want_black)
        ]
        yield Stage("colour-preferences", denied, both_pay=True)
        often = [Term(p & lower, residents, n) for n, p in self._maximum_upfloaters.items()]
        yield Stage("maximum-upfloaters", [term._replace(weight=1) for term in often])
        yield Stage("maximum-upfloats", often)
        yield Stage("repeat-upfloaters", [Term(self._floated_up & lower, residents)])

    def narrow_upfloaters(self, candidates: Candidates, bracket: Bracket) -> None:
        for stage in self._quality(bracket):
            candidates.minimise(stage.cost)

    def _subgroups(self, bracket: Bracket) -> tuple[list[int], list[int]]:
        """Article 3.2.3: G1 by ARO, and G2 by seed."""
        players = bracket.players
        g1 = players & self.field.want_white
        if not players & self._have_played:
            g1 = set_of(members(players)[: players.bit_count() // 2])
        return self._by_aro(g1), list(members(players ^ g1))

    def _by_aro(self, players: int) -> list[int]:
        return sorted(members(players), key=self._aro.__getitem__)

    def pair_bracket(self, candidates: Candidates, bracket: Bracket) -> Pairs:
        """With the fewest pairs inside the subgroups, one of each such pair shifts."""
        g1, g2 = self._subgroups(bracket)
        candidates.minimise([Term(set_of(group), set_of(group)) for group in (g1, g2)])
        s1 = set_of(g1)
        for group in sorted((g1, g2), key=len):
            staying = set_of(group)
            count = total([Term(staying, staying)], candidates.mate) // 2
            for player in _from_the_middle(group):
                if count and candidates.prefer(player, staying):
                    staying, s1, count = staying ^ 1 << player, s1 ^ 1 << player, count - 1
        t2 = bracket.players ^ s1
        return [(player, candidates.take_first(player, t2)) for player in self._by_aro(s1)]

    def stages(self, round: PairedRound, bracket: Bracket) -> Iterator[Stage]:
        yield from self.floating(bracket)
        yield from self._quality(bracket)

    def marks(self, round: PairedRound, bracket: Bracket, unpaired: Unpaired) -> Iterator[Mark]:
        yield from map(round.mark, self.stages(round, bracket))
        yield self.upfloater_order(bracket)
        shifts, s1 = self._shifts(round, bracket)
        yield from shifts
        for player in self._by_aro(s1):
            yield Mark("transposition-order", [round.mate[player]], [player, round.mate[player]])

    def _shifts(self, round: PairedRound, bracket: Bracket) -> tuple[list[Mark], int]:
        """The first two sets of shifters that give these pairs, and G1 after them."""
        g1, g2 = self._subgroups(bracket)
        shifts, s1 = [], set_of(g1)
        for group in sorted((g1, g2), key=len):
            number = {player: n for n, player in enumerate(_from_the_middle(group))}
            shifters = [p for p, n in number.items() if n < number.get(round.mate[p], -1)]
            key = [len(shifters), *map(number.__getitem__, shifters)]
            shifts.append(Mark("shifter-order", key, shifters))
            s1 ^= set_of(shifters)
        return shifts, s1

    def notes(self, round: PairedRound) -> Iterator[tuple[int, Notice]]:
        about = self.field.about
        for count, players in self._maximum_upfloaters.items():
            yield from ((p, MAXIMUM_UPFLOATER(**about(p), count=count)) for p in members(players))
        for bracket in self.brackets_of(round):
            shifts, s1 = self._shifts(round, bracket)
            yield from ((p, IS_SHIFTED(**about(p))) for shift in shifts for p in shift.players)
            if (count := s1.bit_count()) == 1:
                continue  # A bracket of two leaves no choice to explain.
            for place, player in enumerate(self._by_aro(s1), 1):
                phrase = CHOOSES if bracket.players & self._have_played else CHOOSES_BY_SEED
                aro = self._aro[player]
                yield player, phrase(**about(player), aro=aro, place=place, count=count)
            for place, player in enumerate(members(bracket.players ^ s1), 1):
                chooser = about(player, round.mate[player])
                yield player, IS_CHOSEN(**chooser, place=place, count=count)

    def order_note(self, round: PairedRound, player: int, wanted: int) -> Notice | None:
        return dict(self.notes(round)).get(player)

    def explain_colour(self, denied: int, granted: int) -> Notice | None:
        if not self.position.colours[0, [denied, granted]].any():
            return None
        return why_yields(self.position, denied, granted, self.field.wishes, ARTICLES)


def _from_the_middle(players: list[int]) -> list[int]:
    """Article 4.3.3: outwards from the middle of the list, the earlier of two first."""
    places = sorted(range(len(players)), key=lambda place: abs(2 * place + 1 - len(players)))
    return [players[place] for place in places]
