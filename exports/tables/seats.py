"""One round as it is posted: who sits where, and with what score."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from pairwright.exports.tables.table import Worded
from pairwright.exports.tables.wording import BYES, worded_game
from pairwright.model.brackets.words import bye_words, stages_of
from pairwright.model.document import Board, Bye, Colour, Entrant, Game, Round, Tournament
from pairwright.model.errors import NoRoundPaired, NoSuchRound
from pairwright.model.handicap import usual_komi
from pairwright.model.history import History, history_of
from pairwright.model.matches import MatchScorer
from pairwright.model.mcmahon import main_totals
from pairwright.model.pairing import Pairing
from pairwright.model.points import as_number, from_units, show_points


@dataclass(frozen=True)
class MatchBoard:
    """A board of a match from the side of its White team, which is named first."""

    number: int
    first: Entrant | None
    second: Entrant | None
    colours: tuple[Colour, Colour]
    result: Worded
    board: Board


class PostedRound:
    """A fresh pairing, or a round of the document: by default the last one paired."""

    def __init__(self, tournament: Tournament, which: Pairing | int | None = None) -> None:
        self.tournament = tournament
        self.number, round = _chosen(tournament, which)
        self._round = round
        numbered = zip(round.tables, round.games, strict=True)
        self.games: list[tuple[int, Game]] = sorted(numbered, key=lambda entry: entry[0])
        self.byes: list[Bye] = round.byes
        self.entrants: dict[str, Entrant] = {entrant.id: entrant for entrant in tournament.entrants}
        self.players: dict[str, Entrant] = {player.id: player for player in tournament.players}

    def score(self, id: str) -> Fraction:
        """The score brought into the round."""
        return from_units(self._scores[self._history.index[id]])

    def boards(self, match: Game) -> list[MatchBoard]:
        return [self._board(match, number, board) for number, board in enumerate(match.boards, 1)]

    def result(self, game: Game) -> Worded:
        """A game's result, or the game points of a match so far, unless it has its own."""
        own = worded_game(game)
        if not self._has_begun(game) or (game.result and len(game.result) == 2):
            return own
        points = [from_units(units) for units in self._scorer.score(game).game_points]
        text = " – ".join(show_points(side) for side in points)
        if game.result:
            # A ruling decides the match, and its boards keep their points.
            return Worded(own.value, f"{own.text} ({text})")
        return Worded("-".join(str(as_number(side)) for side in points), text)

    def _has_begun(self, match: Game) -> bool:
        """An empty seat is forfeited before play, which shows once no other board is left."""
        results = [board for board in match.boards if board.result]
        is_over = bool(results) and len(results) == len(match.boards)
        return is_over or any(board.white and board.black for board in results)

    def komi(self, game: Game | Board) -> Fraction:
        """The game's own, else the event's for an even or a handicap game."""
        return usual_komi(self.tournament, game.handicap) if game.komi is None else game.komi

    def bye_words(self, bye: Bye) -> str:
        """In English. Those who wait in a fixed schedule have no zero-point bye."""
        return bye_words(self.tournament, bye.kind) or BYES[bye.kind]

    @cached_property
    def stages(self) -> dict[str, str]:
        """By entrant, the part of a bracket that their game belongs to, in English."""
        tournament = self.tournament
        if self.number > tournament.rounds_paired:
            rounds = [*tournament.rounds[: self.number - 1], self._round]
            tournament = tournament.model_copy(update={"rounds": rounds})
        return stages_of(tournament, self.number)

    def _board(self, match: Game, number: int, board: Board) -> MatchBoard:
        white, black = (self.players.get(id or "") for id in (board.white, board.black))
        if self._scorer.is_reversed(match, board):
            result = worded_game(board, reversed=True)
            return MatchBoard(number, black, white, ("black", "white"), result, board)
        result = worded_game(board)
        return MatchBoard(number, white, black, ("white", "black"), result, board)

    @cached_property
    def _history(self) -> History:
        return history_of(self.tournament).until(self.number - 1)

    @cached_property
    def _scores(self) -> list[int]:
        is_mcmahon = self.tournament.system_info.has_mcmahon_scores
        return list((main_totals(self._history) if is_mcmahon else self._history.totals)[-1])

    @cached_property
    def _scorer(self) -> MatchScorer:
        return MatchScorer(self.tournament)


def _chosen(tournament: Tournament, which: Pairing | int | None) -> tuple[int, Round]:
    if isinstance(which, Pairing):
        return which.round, which.as_round()
    paired = tournament.rounds_paired
    if not paired:
        raise NoRoundPaired(field="round")
    number = paired if which is None else which
    if not 1 <= number <= paired:
        raise NoSuchRound(field="round", round=number, first=1, last=paired)
    return number, tournament.rounds[number - 1]
