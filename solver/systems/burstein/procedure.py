"""A round after the seeding rounds: the bye, then each bracket from its two ends inwards."""

from collections.abc import Iterator
from dataclasses import replace

from pairwright.model.notices import Notice, Phrase
from pairwright.model.points import UNIT, as_number, from_units, show_points
from pairwright.solver.engines.matching.bitsets import members
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.rules.colours import Preferences, preferences, why_yields
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.systems.burstein.index import index_of
from pairwright.solver.systems.burstein.wording import WORDINGS
from pairwright.solver.systems.fide.colours import ARTICLES
from pairwright.solver.systems.fide.downfloating import Downfloating
from pairwright.solver.systems.fide.field import Bracket, Field
from pairwright.solver.systems.fide.procedure import (
    Mark,
    PairedRound,
    Pairs,
    Stage,
    in_turn_for_bye,
    turn_for_bye,
)

RANK_IN_BRACKET = Phrase(
    "burstein-rank",
    "By the strength of the opponents met, {player} is number {place} of {count} in the bracket on "
    "{score}, with a Buchholz of {buchholz} and a Sonneborn-Berger of {sonneborn_berger}. As far "
    "as the other rules allow, the first meets the last, the second the last but one, "
    "and so on (articles 1.8 and 4.3).",
)


def burstein_preferences(position: Position) -> Preferences:
    """Those of the Dutch system. Between equal claims, the Index ranks the players."""
    return replace(preferences(position), place=index_of(position).place)


class Burstein(Downfloating):
    """Players are numbered from the lowest rank up, which is how opponents are tried."""

    wordings = WORDINGS

    def __init__(self, model: RoundModel) -> None:
        self.index = index_of(model.position)
        wishes = burstein_preferences(model.position)
        super().__init__(model, Field(model.position, -self.index.place, wishes))
        self._in_turn_for_bye = in_turn_for_bye(self.field, self.index.place)

    def bye_marks(self, round: PairedRound) -> Iterator[Mark]:
        return turn_for_bye(round, self._in_turn_for_bye)

    def pair(self) -> Pairs:
        unpaired = self.start()
        if self.field.bye % 2:
            unpaired.give_bye(self._in_turn_for_bye)
        return self.pair_brackets(unpaired)

    def judged(self, round: PairedRound) -> int:
        return round.paired

    def quality(self, bracket: Bracket, *, has_one_downfloater: bool) -> Iterator[Stage]:
        """C8."""
        yield Stage("colour-preferences", self.field.same_colour(bracket.players), both_pay=True)

    def first_generated(self, candidates: Candidates, bracket: Bracket) -> Pairs:
        """Article 4.3: each in turn takes the lowest-ranked opponent left, or else floats."""
        pairs = []
        for player in reversed(members(bracket.players)):
            if candidates.within >> player & 1:
                opponent = candidates.take_first_if_any(player, bracket.players)
                pairs += [] if opponent is None else [(player, opponent)]
        return pairs

    def order_marks(self, round: PairedRound, bracket: Bracket) -> Iterator[Mark]:
        for player in reversed(members(bracket.players)):
            if bracket.players >> (opponent := round.mate[player]) & 1:
                yield Mark("pairing-order", [opponent], [player, opponent])
            else:
                yield Mark("floater-order", [self.field.bye], [player])

    def notes(self, round: PairedRound) -> Iterator[tuple[int, Notice]]:
        for bracket in self.brackets_of(round):
            for player in members(bracket.players & round.opponents(bracket.players)):
                yield player, self._rank(bracket, player)

    def order_note(self, round: PairedRound, player: int, wanted: int) -> Notice | None:
        own = (bracket for bracket in self.brackets_of(round) if bracket.residents >> player & 1)
        return next((self._rank(bracket, player) for bracket in own), None)

    def _rank(self, bracket: Bracket, player: int) -> Notice:
        entrant = self.field.entrants[player]
        return RANK_IN_BRACKET(
            **self.field.about(player),
            score=show_points(from_units(bracket.score)),
            place=(bracket.players >> player).bit_count(),
            count=bracket.players.bit_count(),
            buchholz=show_points(from_units(self.index.buchholz[entrant])),
            sonneborn_berger=as_number(from_units(self.index.sonneborn_berger[entrant]) / UNIT),
        )

    def explain_colour(self, denied: int, granted: int) -> Notice | None:
        return why_yields(self.position, denied, granted, self.field.wishes, ARTICLES)
