"""A bracket in words, as its page and its sheet show it."""

from collections.abc import Callable

from pairwright.model.brackets import Match, Side, bracket_of
from pairwright.model.brackets.words import SIDES, stage_words
from pairwright.model.document import Tournament
from pairwright.model.matches import MatchScorer
from pairwright.model.outcomes import OUTCOMES_OF_RESULT, Outcome
from pairwright.model.points import from_units, show_points

Columns = list[list[Match]]

_MARKS = {
    Outcome.WIN: "1",
    Outcome.DRAW: "½",
    Outcome.LOSS: "0",
    Outcome.FORFEIT_WIN: "+",
    Outcome.FORFEIT_DRAW: "=",
    Outcome.FORFEIT_LOSS: "–",
}


class WordedBracket:
    def __init__(
        self, tournament: Tournament, translate: Callable[[str], str], round: int | None = None
    ) -> None:
        self.tournament = tournament
        self.translate = translate
        self.bracket = bracket_of(tournament, round)
        self.names = tournament.names
        self.seeds = {id: seed for seed, id in enumerate(self.bracket.seeds, 1)}
        self._scorer = MatchScorer(tournament)

    def columns(self, side: Side) -> Columns:
        """From the first round to the last. A second final that is not needed is left out."""
        columns: dict[int, list[Match]] = {}
        for match in self.bracket.matches:
            if match.fixture.side == side and not (side == "reset" and match.state == "void"):
                columns.setdefault(match.fixture.column, []).append(match)
        return list(columns.values())

    def parts(self) -> list[tuple[str, Columns]]:
        """Each part under its title, which only double elimination needs."""
        upper = self.columns("winners") + self.columns("grand-final") + self.columns("reset")
        if self.bracket.is_double:
            parts = [(SIDES["winners"], upper), (SIDES["losers"], self.columns("losers"))]
            return [(self.translate(title), columns) for title, columns in parts if columns]
        return [("", columns) for columns in (upper, self.columns("third-place")) if columns]

    def heading(self, match: Match) -> str:
        """Of the match's column."""
        _, side = self.translate, match.fixture.side
        if side == "reset" and match.state == "waiting":
            return _("Second final, if needed")
        words = stage_words(self.bracket, match)
        if words and not (self.bracket.is_double and side in ("winners", "losers")):
            return _(words)
        return _("Round {round}").format(round=match.round) if match.round else ""

    def scores(self, match: Match) -> list[str]:
        """In the order of the match's entrants."""
        if (game := match.game) is None or match.state == "playing":
            return ["", ""]
        if game.score:
            sides = [str(points) for points in game.score]
        elif game.result is None and game.boards:
            sides = [show_points(from_units(n)) for n in self._scorer.score(game).game_points]
        else:
            sides = [_MARKS.get(outcome, "") for outcome in OUTCOMES_OF_RESULT[game.result]]
        return sides if game.white == match.entrants[0] else sides[::-1]

    def awaited(self, match: Match, line: int) -> str:
        """What an empty line of a match says."""
        _, source = self.translate, match.fixture.sources[line]
        if source.kind == "seed" or not self.bracket.matches[source.number - 1].is_open:
            return "" if match.state == "void" else _("Bye")
        text = _("Winner of {match}") if source.kind == "winner" else _("Loser of {match}")
        return text.format(match=source.number)

    def remark(self, match: Match) -> str:
        """Where the result alone does not show who goes on."""
        _, name = self.translate, self.names.get(match.winner or "", "")
        if match.state == "drawn":
            return _("Level. Who goes on is not decided yet.")
        if match.is_overtaken and name:
            return _("Corrected after {name} was paired on.").format(name=name)
        if match.state == "walkover":
            return _("Walkover")
        first, second = self.scores(match)
        if name and first and first == second:
            is_champion = match.winner == self.bracket.champion and not self._goes_on(match)
            is_last = is_champion or match.fixture.side == "third-place"
            text = _("{name} wins after a draw.") if is_last else _("{name} goes on after a draw.")
            return text.format(name=name)
        return ""

    def _goes_on(self, match: Match) -> bool:
        return any(
            match.winner in later.entrants for later in self.bracket.matches[match.fixture.number :]
        )
