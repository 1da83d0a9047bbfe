"""Where the edition of 2017 differs: floats, score differences, and the collapse of article A.9.

Each bracket is paired with no thought for completing the round. The first whose downfloaters do
not complete it is paired again so that they do, and everyone below it forms one last bracket.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.model.points import UNIT, from_units, show_points
from pairwright.solver.engines.matching.bitsets import Cost, Term, highest, members
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.rules.colours import why_yields
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import DOWN
from pairwright.solver.systems.dutch.procedure import Dutch
from pairwright.solver.systems.dutch_2017.wording import WORDINGS
from pairwright.solver.systems.fide.downfloating import Downfloating
from pairwright.solver.systems.fide.field import Bracket
from pairwright.solver.systems.fide.procedure import Mark, PairedRound, Pairs, Stage
from pairwright.solver.systems.fide.unpaired import Unpaired

IN_COLLAPSED_BRACKET = Phrase(
    "dutch-2017-collapsed",
    "Pairing score by score would have left somebody without an opponent. So {player} is in one "
    "last bracket with everyone below a score of {score} (article A.9).",
)


class Dutch2017(Dutch):
    wordings = WORDINGS

    def __init__(self, model: RoundModel) -> None:
        super().__init__(model)
        self._is_paired = False
        self._collapsed = 0
        """The residents of the collapsed last bracket, once the pairing has come to one."""

    def floats(self) -> Ints:
        """Article A.4: every round without a game is a downfloat."""
        return self.position.floats + DOWN * ~self.position.history.played

    def start(self) -> Unpaired:
        """The bye goes to whoever is left."""
        return Downfloating.start(self)

    def bye_marks(self, round: PairedRound) -> Iterator[Mark]:
        yield from ()

    def pair(self) -> Pairs:
        self._is_paired, self._collapsed = True, 0
        return super().pair()

    def next_bracket(self, lower: int, moved_down: int) -> Bracket:
        if lower == self._collapsed:
            return Bracket(self.field.scores[highest(lower)], lower, 0, moved_down)
        return super().next_bracket(lower, moved_down)

    def holds_bye(self, bracket: Bracket) -> bool:
        return not bracket.lower

    def pair_bracket(self, unpaired: Unpaired, bracket: Bracket) -> Pairs:
        if bracket.lower and not unpaired.unavoidable:
            found = self.alone(unpaired, bracket) or self.with_next(unpaired, bracket)
            if unpaired.remove(found.paired, {}):
                return found.pairs
            self._collapsed = bracket.lower
        return self.with_everyone(unpaired, bracket)

    def floating(self, bracket: Bracket) -> Iterator[Stage]:
        """C.5 and C.6."""
        yield Stage("downfloaters", [Term(bracket.players, ~bracket.players)])
        for gap, cost in self._differences(bracket, down=bracket.players):
            yield Stage("score-differences", cost, gap)

    def _differences(self, bracket: Bracket, down: int = 0, up: int = 0) -> list[tuple[int, Cost]]:
        """Article A.8: each score difference, largest first, paid by these if they float by it.

        A downfloater's is counted from one point below the bracket's lowest score.
        """
        costs: dict[int, Cost] = defaultdict(list)
        groups = self.field.by_score(bracket.players)
        for place, (score, group) in enumerate(groups, 1):
            costs[score - bracket.score + UNIT].append(Term(group & down, ~bracket.players))
            for less, lower in groups[place:]:
                if lower & bracket.residents:
                    costs[score - less] += [Term(group & down, lower), Term(lower & up, group)]
        return sorted(costs.items(), reverse=True)

    def looking_ahead(self, bracket: Bracket, unpaired: Unpaired) -> Iterator[Stage]:
        """C.7. In the last bracket, a downfloater who may take the bye comes before the scores."""
        if bracket.lower and bracket.lower != self._collapsed:
            count, *scores = super().looking_ahead(bracket, unpaired)
            yield count
            if not self.field.top_bracket(bracket.lower).lower:
                players = bracket.players | bracket.lower
                barred = players & ~unpaired.edges[self.field.bye]
                yield Stage(count.criterion, [Term(barred, ~players)])
            yield from scores

    def ways_ahead(self, unpaired: Unpaired, following: Bracket) -> Candidates | None:
        if unpaired.unavoidable:
            return super().ways_ahead(unpaired, following)
        return self.with_stand_ins(unpaired, following, 0)

    def quality(self, bracket: Bracket, *, has_one_downfloater: bool) -> Iterator[Stage]:
        """C.8 to C.19. Whoever meets a lower score floats down, as a downfloater does."""
        yield from self.colours(bracket.players)
        above, steps = 0, []
        for _, group in self.field.by_score(bracket.players):
            steps.append((group, above))
            above |= group
        for when, down, up in self.field.floated:
            yield Stage(f"downfloat-{when}", [Term(g & down, ~(g | higher)) for g, higher in steps])
            yield Stage(f"upfloat-{when}", [Term(g & up, higher) for g, higher in steps])
        for when, down, up in self.field.floated:
            for gap, cost in self._differences(bracket, down=down):
                yield Stage(f"downfloat-{when}-gap", cost, gap)
            for gap, cost in self._differences(bracket, up=up):
                yield Stage(f"upfloat-{when}-gap", cost, gap)

    def first_generated(self, candidates: Candidates, bracket: Bracket) -> Pairs:
        # Among residents of several scores, C.6 may leave open which score gets the bye.
        for player in members(bracket.moved_down) if not bracket.lower else ():
            candidates.prefer(player, bracket.residents)
        return super().first_generated(candidates, bracket)

    def brackets_of(self, round: PairedRound) -> Iterator[Bracket]:
        """Any round is read as collapsing where the system's own does."""
        if not self._is_paired:
            with suppress(NoLegalPairing):
                self.pair()
        return super().brackets_of(round)

    def stages(self, round: PairedRound, bracket: Bracket) -> Iterator[Stage]:
        return Downfloating.stages(self, round, bracket)

    def notes(self, round: PairedRound) -> Iterator[tuple[int, Notice]]:
        brackets = list(self.brackets_of(round))
        if len(self.field.by_score(self._collapsed)) > 1:
            score = show_points(from_units(brackets[-2].score))
            for player in members(brackets[-1].players):
                yield player, IN_COLLAPSED_BRACKET(**self.field.about(player), score=score)

    def explain_colour(self, denied: int, granted: int) -> Notice | None:
        return why_yields(self.position, denied, granted, articles=("E.2", "E.3", "E.4"))
