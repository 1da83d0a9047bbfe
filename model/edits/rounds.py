"""Edits of whole rounds: keeping, replacing, un-pairing and swapping."""

from typing import Any, Literal

from pydantic import Field

from pairwright.model.boards import completed
from pairwright.model.document import BookedBye, Game, Round, Tournament
from pairwright.model.document.base import Id, RoundNumber
from pairwright.model.edits.base import Edit, find, next_round, paired_round, with_round
from pairwright.model.edits.stones import BlackTakesStones
from pairwright.model.history import history_of
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.sides import turned

ENTER_LATER = Phrase(
    "enter-after-next-round",
    "These enter only after round {round}: {players}. Reinstate any who should play in it.",
)
LEAVE_LATER = Phrase(
    "leave-after-next-round",
    "These leave only after round {round}: {players}. Withdraw again any who will miss it.",
)


class RoundHasResults(Refusal):
    code = "round-has-results"
    message = "Round {round} has {results} results, which would be lost. Confirm that to go on."
    kind = "conflict"


class NotLastRound(Refusal):
    code = "not-last-round"
    message = "Only the last round can be un-paired. Un-pair round {last} before round {round}."


class NotInRound(Refusal):
    code = "not-in-round"
    message = "{id!r} has no game or pairing bye in round {round}. Check the id."


class GameIsOver(Refusal):
    code = "game-is-over"
    message = "The game of {id!r} in round {round} has a result. Clear that first."
    kind = "conflict"


class NamedTwice(Refusal):
    code = "named-twice"
    message = "{player} is named twice. Name two who should change seats."


class DrawIsFixed(Refusal):
    code = "draw-is-fixed"
    message = (
        "The draw says who meets whom, so only two opponents can change seats. "
        "To change the draw, un-pair back to before round 1 and change the seeding."
    )
    kind = "conflict"


def has_result(game: Game) -> bool:
    """A board that is forfeited for an empty seat came with the pairing, so it does not count."""
    return game.result is not None or any(b.result and b.white and b.black for b in game.boards)


class MakesPairs(Edit):
    """New pairs get their boards and handicaps, as a system's would."""

    round: RoundNumber | None = None

    def apply(self, tournament: Tournament) -> Tournament:
        tournament = super().apply(tournament)
        number = self.round or tournament.rounds_paired
        round = tournament.rounds[number - 1] if 0 < number <= tournament.rounds_paired else Round()
        if not (bare := [game for game in round.games if _is_bare(tournament, game)]):
            return tournament
        filled = iter(completed(history_of(tournament).until(number - 1), bare))
        games = [next(filled) if _is_bare(tournament, game) else game for game in round.games]
        return tournament.replace(**with_round(tournament, number, round.replace(games=games)))


def _is_bare(tournament: Tournament, game: Game) -> bool:
    if game.result is not None:
        return False
    if tournament.teams:
        return not game.boards
    return tournament.game_info.has_handicaps and game.handicap is None


class KeepRound(MakesPairs):
    """Add the next round: a pairing's games and byes, or a round made by hand."""

    op: Literal["keep-round"] = "keep-round"
    round: RoundNumber | None = Field(None, description="If given, it must be the next round.")
    pairing: Round

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        number = next_round(tournament, self.round)
        listed = {id for game in self.pairing.games for id in (game.white, game.black)}
        listed |= {bye.player for bye in self.pairing.byes}
        listed |= {entrant.id for entrant in tournament.entrants if entrant.is_away(number)}
        booked = [bye.as_bye() for bye in tournament.bookings(number) if bye.player not in listed]
        round = self.pairing.replace(byes=[*self.pairing.byes, *booked])
        return {"rounds": [*tournament.rounds, round]}


class ReplaceRound(MakesPairs):
    """Put other games and byes in place of a paired round's, as after a repair."""

    op: Literal["replace-round"] = "replace-round"
    round: RoundNumber | None = Field(None, description="Left out: the last round paired.")
    pairing: Round
    discard_results: bool = False

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        number = paired_round(tournament, self.round)
        kept = {(game.white, game.black) for game in self.pairing.games if has_result(game)}
        games = tournament.rounds[number - 1].games
        lost = [game for game in games if has_result(game) and (game.white, game.black) not in kept]
        if lost and not self.discard_results:
            raise RoundHasResults(field="discard_results", round=number, results=len(lost))
        return with_round(tournament, number, self.pairing)


class Unpair(Edit):
    """Remove the last round. Requested byes and forced pairs stay; an allocated bye does not."""

    op: Literal["unpair"] = "unpair"
    round: RoundNumber | None = Field(None, description="If given, it must be the last round.")
    discard_results: bool = False

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        number = paired_round(tournament, None)
        if paired_round(tournament, self.round) != number:
            raise NotLastRound(field="round", round=self.round, last=number)
        round = tournament.rounds[number - 1]
        results = sum(map(has_result, round.games))
        if results and not self.discard_results:
            raise RoundHasResults(field="discard_results", round=number, results=results)
        decided = {bye.player for bye in tournament.bookings(number)}
        decided |= {id for p in tournament.forced_pairs if p.round == number for id in p.players}
        # A zero bye in a fixed schedule is the schedule's own rest round.
        allocated = ("pairing",) if tournament.is_swiss else ("pairing", "zero")
        requested = [
            BookedBye(round=number, **dict(bye))
            for bye in round.byes
            if bye.kind not in allocated and bye.player not in decided
        ]
        return {"rounds": tournament.rounds[:-1], "booked_byes": tournament.booked_byes + requested}


def just_missing(tournament: Tournament) -> list[Notice]:
    """Whose entry or withdrawal takes effect only after the next round. Ask after un-pairing.

    One made while that round was paired counts from the round after. The document cannot tell
    whether it was meant for the round now open again, so only the arbiter may move it.
    """
    round = tournament.rounds_paired + 1
    entrants = tournament.entrants
    entering = [entrant for entrant in entrants if entrant.first_round == round + 1]
    leaving = [e for e in entrants if e.is_away(round + 1) and not e.is_away(round)]
    return [
        phrase(round=round, players=[e.shown_name for e in found], ids=[e.id for e in found])
        for phrase, found in ((ENTER_LATER, entering), (LEAVE_LATER, leaving))
        if found
    ]


class Swap(MakesPairs):
    """Let two entrants change seats. Two opponents change colours; either may hold the bye."""

    op: Literal["swap"] = "swap"
    round: RoundNumber | None = Field(None, description="Left out: the last round paired.")
    players: tuple[Id, Id]

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        number = paired_round(tournament, self.round)
        round = tournament.rounds[number - 1]
        other = dict(zip(self.players, self.players[::-1], strict=True))
        game_of = {id: game for game in round.games for id in (game.white, game.black)}
        with_bye = {bye.player for bye in round.byes if bye.kind == "pairing"}
        for id in self.players:
            if id not in game_of and id not in with_bye:
                raise NotInRound(field="players", id=id, round=number)
            if id in game_of and has_result(game_of[id]):
                raise GameIsOver(field="players", id=id, round=number)
        first, second = self.players
        if first == second:
            raise NamedTwice(field="players", player=find(tournament, first).shown_name)
        if first in game_of and game_of[first] is game_of.get(second):
            game = game_of[first]
            games = [_with_other_colours(tournament, g) if g is game else g for g in round.games]
            return with_round(tournament, number, round.replace(games=games))
        if not tournament.is_swiss:
            raise DrawIsFixed(field="players")
        games = [
            Game(
                table=g.table, white=other.get(g.white, g.white), black=other.get(g.black, g.black)
            )
            if g.white in other or g.black in other
            else g
            for g in round.games
        ]
        byes = [bye.replace(player=other.get(bye.player, bye.player)) for bye in round.byes]
        return with_round(tournament, number, Round(games=games, byes=byes))


def _with_other_colours(tournament: Tournament, game: Game) -> Game:
    """A match keeps its line-ups and its venue, and a board with stones its colours."""
    if game.handicap:
        raise BlackTakesStones(field="players", player=find(tournament, game.black).shown_name)
    boards = [board if board.handicap else turned(board) for board in game.boards]
    return turned(game).replace(boards=boards)
