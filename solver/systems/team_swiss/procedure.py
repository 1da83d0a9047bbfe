"""Article 3: each bracket's upfloaters under C4 to C7, and its pairs under C8 to C10."""

from collections.abc import Iterator

import numpy as np

from pairwright.model.notices import Notice, Phrase
from pairwright.model.points import from_units, show_points
from pairwright.solver.engines.matching.bitsets import Term, members, total, union
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.rules.colours import STRONG
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.systems.fide.field import Bracket, Field
from pairwright.solver.systems.fide.procedure import Mark, PairedRound, Pairs, Stage
from pairwright.solver.systems.fide.unpaired import Unpaired
from pairwright.solver.systems.fide.upfloating import Upfloating
from pairwright.solver.systems.team_swiss.colours import preferences, why_yields
from pairwright.solver.systems.team_swiss.wording import WORDINGS

IN_ORDER = Phrase(
    "team-in-order",
    "The rules then go by seeding: each team in the top half of the group meets the first of the "
    "lower half that is still free and fits as well as any other. That brings {player} and "
    "{opponent} together (article 3.6).",
)


class TeamSwiss(Upfloating):
    wordings = WORDINGS

    def __init__(self, model: RoundModel) -> None:
        position, event = model.position, model.position.tournament
        field = Field(position, np.arange(len(position.score)), preferences(position))
        super().__init__(model, field)
        is_type_b = event.matches.colour_model == "type-b"
        [self._want_strongly] = field.sets((field.wishes.strength == STRONG) & is_type_b)
        # C7 and C10 do not hold in the last two rounds.
        is_late = event.total_rounds is not None and position.round >= event.total_rounds - 1
        self._floated = 0 if is_late else union(field.sets(*position.floats[-1:] != 0))

    def narrow_upfloaters(self, candidates: Candidates, bracket: Bracket) -> None:
        # C6 is passed or failed. Where every set fails it, it prefers none.
        if self._spares_next_group(sparing := candidates.copy(), bracket):
            candidates.narrow_to(sparing)
        candidates.minimise(self._repeat_upfloaters(bracket).cost)

    def _spares_next_group(self, candidates: Candidates, bracket: Bracket) -> bool:
        """C6: what is left of the next scoregroup needs no upfloater if even, and one if odd.

        That is the next as the round began, though earlier brackets may have emptied it.
        """
        groups = self.field.scoregroups.items()
        group = next((g for score, g in groups if score < bracket.score), 0) & bracket.lower
        lower = bracket.lower & candidates.within
        crossings = [Term(group & lower, lower & ~group)]
        candidates.minimise(crossings)
        return total(crossings, candidates.mate) <= 1

    def _repeat_upfloaters(self, bracket: Bracket) -> Stage:
        return Stage("repeat-upfloaters", [Term(bracket.lower & self._floated, bracket.residents)])

    def _quality(self, bracket: Bracket) -> Iterator[Stage]:
        field, teams = self.field, bracket.players
        yield Stage("colour-preferences", field.same_colour(teams), both_pay=True)
        strongly = field.same_colour(teams & self._want_strongly)
        yield Stage("strong-colour-preferences", strongly, both_pay=True)
        yield Stage(
            "repeat-opponents", [Term(bracket.residents & self._floated, bracket.upfloaters)]
        )

    def pair_bracket(self, candidates: Candidates, bracket: Bracket) -> Pairs:
        """Article 3.6: C8 to C10, then the lowest identifier.

        That lists each pair's top member, the one with the smaller number, then their opponents.
        """
        teams = bracket.players
        for stage in self._quality(bracket):
            candidates.minimise(stage.cost)
        tops = (team for team in members(teams) if candidates.prefer(team, teams >> team << team))
        top_members = [next(tops) for _ in range(teams.bit_count() // 2)]
        return [(team, candidates.take_first(team, teams)) for team in top_members]

    def stages(self, round: PairedRound, bracket: Bracket) -> Iterator[Stage]:
        yield from self.floating(bracket)
        yield self._repeat_upfloaters(bracket)
        yield from self._quality(bracket)

    def marks(self, round: PairedRound, bracket: Bracket, unpaired: Unpaired) -> Iterator[Mark]:
        yield from map(round.mark, self.floating(bracket))
        rest = unpaired.ways_to_pair(bracket.lower ^ bracket.upfloaters)
        spares = rest is not None and self._spares_next_group(rest, bracket)
        yield Mark("next-scoregroup", [not spares], list(members(bracket.upfloaters)))
        yield round.mark(self._repeat_upfloaters(bracket))
        yield self.upfloater_order(bracket)
        yield from map(round.mark, self._quality(bracket))
        for team in members(bracket.players):
            yield Mark("pairing-order", [team > round.mate[team]], [team, round.mate[team]])
        for team in members(bracket.players):
            yield Mark("pairing-order", [round.mate[team]], [team, round.mate[team]])

    def order_note(self, round: PairedRound, player: int, wanted: int) -> Notice | None:
        if not round.paired >> player & 1:
            return None
        bracket = next(b for b in self.brackets_of(round) if b.players >> player & 1)
        about = self.field.about(player, round.mate[player])
        return IN_ORDER(**about, score=show_points(from_units(bracket.score)))

    def explain_colour(self, denied: int, granted: int) -> Notice | None:
        return why_yields(self.position, denied, granted)
