"""C.04.3 article 2: the quality criteria of a bracket, as costs to minimise in turn.

Whoever is matched outside the bracket is a downfloater.
"""

from collections.abc import Iterator

from pairwright.model.history import Ints
from pairwright.model.notices import Notice
from pairwright.model.outcomes import Outcome
from pairwright.solver.engines.matching.bitsets import Term, disconnect
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import DOWN
from pairwright.solver.systems.dutch import order
from pairwright.solver.systems.dutch.field import DutchField
from pairwright.solver.systems.dutch.wording import WORDINGS
from pairwright.solver.systems.fide.downfloating import Downfloating
from pairwright.solver.systems.fide.field import Bracket
from pairwright.solver.systems.fide.procedure import Mark, PairedRound, Pairs, Stage
from pairwright.solver.systems.fide.unpaired import Unpaired


class Dutch(Downfloating):
    wordings = WORDINGS
    bye_is_a_float = True
    field: DutchField

    def __init__(self, model: RoundModel) -> None:
        self.position = model.position
        super().__init__(model, DutchField(model.position, self.floats()))
        self._bye_score: int | None = None

    def floats(self) -> Ints:
        """Article 1.4: the pairing bye is a downfloat, as is any unplayed round above a loss."""
        history = self.position.history
        rewarded = ~history.played & (history.points > history.values[Outcome.LOSS.value])
        is_down = rewarded | (history.outcome == Outcome.PAIRING_BYE.value)
        floats: Ints = self.position.floats + DOWN * is_down
        return floats

    def start(self) -> Unpaired:
        """C5: only players on the lowest possible score may take the bye."""
        field, unpaired = self.field, super().start()
        if field.bye % 2:
            candidates = unpaired.ways_to_complete()
            groups = reversed(field.scoregroups.items())
            self._bye_score, group = next(g for g in groups if candidates.prefer(field.bye, g[1]))
            disconnect(unpaired.edges, 1 << field.bye, unpaired.edges[field.bye] & ~group)
            unpaired.leave(candidates)
        return unpaired

    def bye_marks(self, round: PairedRound) -> Iterator[Mark]:
        return (Mark("bye-score", [self.field.scores[player]], [player]) for player in round.byes)

    def pair(self) -> Pairs:
        return self.pair_brackets(self.start())

    def holds_bye(self, bracket: Bracket) -> bool:
        return self._bye_score is not None and self._bye_score >= bracket.score

    def stages(self, round: PairedRound, bracket: Bracket) -> Iterator[Stage]:
        yield from self.floating(bracket)
        if round.byes and round.downfloaters(bracket) == round.byes:
            yield self._unplayed_rounds()
        yield from self.quality(bracket, has_one_downfloater=False)

    def quality(self, bracket: Bracket, *, has_one_downfloater: bool) -> Iterator[Stage]:
        """C9 to C21. C9 counts only where the bracket's one downfloater gets the pairing bye."""
        if has_one_downfloater and self.holds_bye(bracket):
            yield self._unplayed_rounds()
        yield from self.colours(bracket.players)
        yield from self.repeated_floats(bracket)

    def _unplayed_rounds(self) -> Stage:
        unplayed = self.field.by_unplayed_rounds.items()
        return Stage("bye-unplayed-rounds", [Term(p, 1 << self.field.bye, n) for n, p in unplayed])

    def colours(self, players: int) -> Iterator[Stage]:
        field = self.field
        if players & field.topscorers:
            too_wide, third_time = field.colour_breaches(players)
            yield Stage("topscorer-colour-difference", too_wide, both_pay=True)
            yield Stage("topscorer-third-colour", third_time, both_pay=True)
        yield Stage("colour-preferences", field.same_colour(players), both_pay=True)
        strongly = field.same_colour(players & field.want_strongly)
        yield Stage("strong-colour-preferences", strongly, both_pay=True)

    def repeated_floats(self, bracket: Bracket) -> Iterator[Stage]:
        """The rules define no score difference for a moved-down player who floats on (C18, C20).

        Its distance from the bracket's score is what the reference engines use.
        """
        residents, moved_down, below = bracket.residents, bracket.moved_down, ~bracket.players
        for when, down, up in self.field.floated:
            if residents & down:
                yield Stage(f"downfloat-{when}", [Term(residents & down, below)])
            if residents & up and moved_down:
                yield Stage(f"upfloat-{when}", [Term(residents & up, moved_down)])
        by_score = self.field.by_score(moved_down)
        for when, down, up in self.field.floated:
            for score, players in by_score:
                if players & down:
                    cost = [Term(players & down, below)]
                    yield Stage(f"downfloat-{when}-gap", cost, score - bracket.score)
            for score, players in by_score if residents & up else ():
                cost = [Term(residents & up, players)]
                yield Stage(f"upfloat-{when}-gap", cost, score - bracket.score)

    def first_generated(self, candidates: Candidates, bracket: Bracket) -> Pairs:
        return order.first_generated(candidates, self.field, bracket)

    def order_marks(self, round: PairedRound, bracket: Bracket) -> Iterator[Mark]:
        return order.marks(round, bracket)

    def order_note(self, round: PairedRound, player: int, wanted: int) -> Notice | None:
        scores, opponent = self.field.scores, round.mate[player]
        if opponent != self.field.bye and scores[player] > max(scores[opponent], scores[wanted]):
            player = opponent  # The question is about the bracket that the player moved down to.
        bracket = next(b for b in self.brackets_of(round) if b.residents >> player & 1)
        phrase, criterion, params = order.role(round, bracket, self.field, player)
        return phrase(**params, article=self.wordings[criterion].article)
