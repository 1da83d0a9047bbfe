"""The bracket filled in from the rounds played: who meets whom, who is out, and the places."""

from bisect import bisect_right
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby, product
from typing import Literal

from pairwright.model.brackets import layout
from pairwright.model.brackets.draw import drawn_seeds
from pairwright.model.brackets.layout import Fixture, Source
from pairwright.model.document import Game, Tournament
from pairwright.model.matches import MatchScorer
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.outcomes import OUTCOMES_OF_RESULT

State = Literal["waiting", "ready", "playing", "drawn", "played", "walkover", "bye", "void"]
Winners = dict[int, str | None]
"""By the number of the match."""

_OPEN: tuple[State, ...] = ("waiting", "ready", "playing", "drawn")
# Each takes a replay of the whole bracket.
_SUSPECTS = 8

RESULT_OVERTAKEN = Phrase(
    "result-overtaken",
    "The rounds after round {round} do not follow from its result of {first} against {second}. "
    "They stand as posted: check the result, or un-pair them.",
)


class OffBracket(Refusal):
    code = "off-bracket"
    message = (
        "Round {round} has {first} against {second}, whom the bracket does not bring together "
        "there. Correct that game, or un-pair back to that round."
    )


@dataclass(frozen=True, slots=True)
class Match:
    """A fixture as it stands.

    | State | Meaning |
    | --- | --- |
    | `waiting` | An earlier match has yet to name one of its entrants |
    | `ready` | Both are known, and its round is not paired |
    | `playing` | Paired, without a result |
    | `drawn` | Level, and neither `Game.winner` nor a later round says who went on |
    | `played` | Over. After a double forfeit it has no winner |
    | `walkover` | One or both were absent |
    | `bye` | Only one entrant ever reaches it |
    | `void` | Nobody reaches it, or it is a reset that is not needed |
    """

    fixture: Fixture
    entrants: tuple[str | None, str | None]
    """Ids, in the order of `fixture.sources`. None for an empty line, or while `waiting`."""
    state: State
    round: int | None = None
    """The round in which it is, or is expected to be, played. None if its stage needs none."""
    game: Game | None = None
    winner: str | None = None
    is_overtaken: bool = False
    """Its result was corrected after a later round had been posted with `winner` in it."""

    @property
    def is_open(self) -> bool:
        return self.state in _OPEN

    @property
    def losers(self) -> list[str]:
        """Two after a double forfeit, and then neither goes on."""
        return [id for id in self.entrants if id and id != self.winner and not self.is_open]


@dataclass(frozen=True)
class Bracket:
    seeds: list[str]
    """Ids as drawn, from the first seed to the last. Late entries are not among them."""
    matches: list[Match]
    """In the order of play: match n is `matches[n - 1]`."""
    warnings: list[Notice] = field(default_factory=list)
    left_out: set[str] = field(default_factory=set)
    """Due in a posted round that does not list them, although they are not away."""

    @property
    def is_double(self) -> bool:
        return self.matches[-1].fixture.side in ("grand-final", "reset")

    @property
    def is_finished(self) -> bool:
        return not any(match.is_open for match in self.matches)

    @property
    def champion(self) -> str | None:
        still_in = self.seeds_still_in()
        return still_in[0] if self.is_finished and still_in else None

    def seeds_still_in(self) -> list[str]:
        """Those who can still win the event."""
        exits = self._exits()
        return [id for id in self.seeds if id not in exits]

    def places(self) -> dict[str, int]:
        """By id, best first. Those who left at one stage share a place, as do those still in."""
        exits = self._exits()
        reached = {id: exits.get(id, (len(self.matches) + 1, 0)) for id in self.seeds}
        ladder = sorted(reached.values())
        places = {id: 1 + len(ladder) - bisect_right(ladder, key) for id, key in reached.items()}
        return dict(sorted(places.items(), key=lambda item: item[1]))

    def _exits(self) -> dict[str, tuple[int, int]]:
        """The stage at which each one left, then 1 for the winner of the third-place match."""
        second_chances = {
            source.number
            for match in self.matches
            if match.fixture.side != "third-place" and match.state != "void"
            for source in match.fixture.sources
            if source.kind == "loser"
        }
        exits: dict[str, tuple[int, int]] = {}
        for match in self.matches:
            fixture = match.fixture
            if fixture.side == "third-place":
                if match.winner:
                    exits[match.winner] = (fixture.stage - 1, 1)
            elif fixture.number not in second_chances or match.winner is None:
                exits |= dict.fromkeys(match.losers, (fixture.stage, 0))
        return exits


def bracket_of(tournament: Tournament, rounds: int | None = None) -> Bracket:
    """The bracket after so many rounds, by default all that are paired.

    A posted round stands: whoever it seats as the winner of a match went on, even if that result
    has been corrected since.
    """
    paired = tournament.rounds_paired if rounds is None else min(rounds, tournament.rounds_paired)
    bracket = _replayed(tournament, paired, [])
    if paired < tournament.rounds_paired and any(m.game and m.is_open for m in bracket.matches):
        with suppress(OffBracket):
            return _replayed(tournament, paired, bracket_of(tournament).matches)
    return bracket


def _replayed(tournament: Tournament, paired: int, hindsight: list[Match]) -> Bracket:
    """`hindsight` is the bracket as it ended, which tells who went on from an open game."""
    went_on = {match.fixture.number: match.winner for match in hindsight}
    replay = _Replay(tournament, paired, went_on, {})
    try:
        return replay.run()
    except OffBracket as stray:
        # After a double forfeit someone can pass a stage without a game, so the correction that
        # explains a stray game may lie further back than the matches that feed it.
        ids = set(stray.notice.params["ids"])
        near = [m for m in replay.matches if m.game and ids.intersection(m.entrants)]
        latest = [m for m in replay.matches if m.game and m not in near][-_SUSPECTS:]
        for match in [*reversed(near), *reversed(latest)]:
            for winner in (id for id in (*match.entrants, None) if id != match.winner):
                with suppress(OffBracket):
                    return _Replay(
                        tournament, paired, went_on, {match.fixture.number: winner}
                    ).run()
        raise


def overtaken_notice(match: Match, names: Mapping[str, str]) -> Notice:
    ids = [id for id in match.entrants if id]
    first, second = (names[id] for id in ids)
    return RESULT_OVERTAKEN(first=first, second=second, round=match.round, ids=ids)


def _takes_a_round(stage: list[Match]) -> bool:
    return any(match.game or match.is_open for match in stage)


class _Replay:
    """Goes through the stages in order. One that needs no game takes up no round."""

    def __init__(
        self, tournament: Tournament, paired: int, went_on: Winners, overruled: Winners
    ) -> None:
        """`overruled` are winners to take whatever the result says."""
        self.tournament = tournament
        self.seeds = drawn_seeds(tournament)
        self.overruled = overruled
        self.paired = paired
        self.scorer = MatchScorer(tournament) if tournament.teams else None
        self.went_on = went_on
        self.names = tournament.names
        self.matches: list[Match] = []
        self.confirmed: set[int] = set()
        """Matches whose winner or loser has been seated as such."""
        self.left_out: set[str] = set()
        self.round = 1

    def run(self) -> Bracket:
        size, rules = layout.bracket_size(len(self.seeds)), self.tournament.schedule
        if self.tournament.system_info.losses_to_go_out == 2:
            fixtures = layout.double_elimination(size, reset=rules.grand_final_reset)
        else:
            fixtures = layout.knockout(
                size, third_place=rules.third_place or self._shows_third(size)
            )
        for _, stage in groupby(fixtures, key=lambda fixture: fixture.stage):
            self.play(list(stage))
        self.refuse_strays([])
        warnings = [overtaken_notice(m, self.names) for m in self.matches if m.is_overtaken]
        return Bracket(self.seeds, self.matches, warnings, self.left_out)

    def _shows_third(self, size: int) -> bool:
        """A TRF has no setting for the third-place game, but shows it beside the final."""
        final = size.bit_length() - 1
        return (
            self.tournament.rounds_paired == final
            and len(self.tournament.rounds[final - 1].games) == 2
        )

    def play(self, stage: list[Fixture]) -> None:
        games = {frozenset((game.white, game.black)): game for game in self._games()}
        absent = self._absent()
        if self.round <= self.paired and not self._is_walked_over(stage, games):
            self._follow_posted_round(stage, absent)
        matches = [self._match(fixture, games, absent) for fixture in stage]
        if missing := absent.intersection(id for match in matches for id in match.entrants):
            self.left_out |= missing - self._away()
        if _takes_a_round(matches):
            self.refuse_strays(matches)
            matches = [replace(match, round=self.round) for match in matches]
            self.round += 1
        self.matches += matches

    def refuse_strays(self, matches: list[Match]) -> None:
        expected = {match.game.white for match in matches if match.game}
        for index, game in enumerate(self._games()):
            if game.white not in expected:
                raise OffBracket(
                    field=f"rounds[{self.round - 1}].games[{index}]",
                    round=self.round,
                    first=self.names[game.white],
                    second=self.names[game.black],
                    ids=[game.white, game.black],
                )

    def _is_walked_over(self, stage: list[Fixture], games: dict[frozenset[str], Game]) -> bool:
        """Whether declared absences left it without a game, so the round is a later stage's."""
        if not (away := self._away()) or stage[0].side == "reset":
            return False
        return not _takes_a_round([self._match(fixture, games, away) for fixture in stage])

    def _follow_posted_round(self, stage: list[Fixture], absent: set[str]) -> None:
        """Gives earlier matches the winners that the round's games and pairing byes show."""
        round = self.tournament.rounds[self.round - 1]
        posted = [frozenset((game.white, game.black)) for game in round.games]
        posted += [frozenset([bye.player]) for bye in round.byes if bye.kind == "pairing"]
        due = {self._seated(fixture, absent) for fixture in stage}
        strays = {ids: place for place, ids in enumerate(posted) if ids not in due}
        is_posted = set(posted).__contains__
        for fixture in stage:
            if strays and not is_posted(self._seated(fixture, absent)):
                self._reconsider_feeders(fixture, strays, absent)
            if is_posted(self._seated(fixture, absent)):
                self.confirmed.update(match.fixture.number for match in self._feeders(fixture))

    def _reconsider_feeders(
        self, fixture: Fixture, strays: dict[frozenset[str], int], absent: set[str]
    ) -> None:
        """Of the winners that explain a stray game, takes those that contradict fewest results."""
        feeders = [
            match
            for match in self._feeders(fixture)
            if match.game and match.fixture.number not in self.confirmed
        ]
        explanations = []
        for winners in product(*((*match.entrants, None) for match in feeders)):
            self._set_winners(feeders, winners)
            if (ids := self._seated(fixture, absent)) in strays:
                decided = zip(feeders, winners, strict=True)
                against = [m for m, id in decided if (id is None if m.is_open else id != m.winner)]
                explanations.append((len(against), strays[ids], winners, against))
        for match in feeders:
            self.matches[match.fixture.number - 1] = match
        if explanations:
            *_, winners, against = min(explanations, key=lambda found: found[:2])
            self._set_winners(feeders, winners)
            for index in (match.fixture.number - 1 for match in against):
                self.matches[index] = replace(self.matches[index], is_overtaken=True)

    def _set_winners(self, matches: list[Match], winners: tuple[str | None, ...]) -> None:
        for match, winner in zip(matches, winners, strict=True):
            self.matches[match.fixture.number - 1] = replace(match, state="played", winner=winner)

    def _seated(self, fixture: Fixture, absent: set[str]) -> frozenset[str]:
        """Who has a game or a bye by this fixture. Nobody while it waits for an earlier one."""
        if any(feeder.is_open for feeder in self._feeders(fixture)):
            return frozenset()
        return frozenset(id for id in self._entrants(fixture) if id and id not in absent)

    def _games(self) -> list[Game]:
        return self.tournament.rounds[self.round - 1].games if self.round <= self.paired else []

    def _away(self) -> set[str]:
        return {entrant.id for entrant in self.tournament.entrants if entrant.is_away(self.round)}

    def _absent(self) -> set[str]:
        """In a round already paired, whoever it leaves out, so that a return changes nothing."""
        if self.round == 1:
            return set()
        if self.round > self.tournament.rounds_paired:
            return self._away()
        round = self.tournament.rounds[self.round - 1]
        present = {id for game in round.games for id in (game.white, game.black)}
        present |= {bye.player for bye in round.byes}
        return set(self.seeds) - present

    def _match(
        self, fixture: Fixture, games: dict[frozenset[str], Game], absent: set[str]
    ) -> Match:
        first, second = entrants = self._entrants(fixture)
        if any(feeder.is_open for feeder in self._feeders(fixture)):
            return Match(fixture, entrants, "waiting")
        if not (first or second):
            return Match(fixture, entrants, "void")
        if first is None or second is None:
            return Match(fixture, entrants, "bye", winner=first or second)
        if game := games.get(frozenset((first, second))):
            state, winner = self._verdict(game)
            if fixture.number in self.overruled:
                winner, is_overtaken = self.overruled[fixture.number], state == "played"
                return Match(fixture, entrants, "played", None, game, winner, is_overtaken)
            if state != "played" and (winner := self.went_on.get(fixture.number)):
                state = "played"
            return Match(fixture, entrants, state, game=game, winner=winner)
        present = [id for id in (first, second) if id not in absent]
        if len(present) == 2:
            return Match(fixture, entrants, "ready")
        return Match(fixture, entrants, "walkover", winner=next(iter(present), None))

    def _feeders(self, fixture: Fixture) -> list[Match]:
        numbers = dict.fromkeys(s.number for s in fixture.sources if s.kind != "seed")
        return [self.matches[number - 1] for number in numbers]

    def _entrants(self, fixture: Fixture) -> tuple[str | None, str | None]:
        first, second = map(self._from, fixture.sources)
        # Only the first loss of the winners' champion calls for a reset.
        if fixture.side == "reset" and not (
            first and first == self._feeders(fixture)[0].entrants[0]
        ):
            return None, None
        return first, second

    def _from(self, source: Source) -> str | None:
        if source.kind == "seed":
            return self.seeds[source.number - 1] if source.number <= len(self.seeds) else None
        match = self.matches[source.number - 1]
        if source.kind == "winner" or match.winner is None:
            return match.winner
        return next(iter(match.losers), None)

    def _verdict(self, game: Game) -> tuple[State, str | None]:
        """A decisive result wins over `winner`, which may date from before a correction."""
        result = self.scorer.score(game).result if self.scorer else game.result
        if result is None:
            return "playing", None
        white, black = OUTCOMES_OF_RESULT[result]
        if white != black:
            return "played", game.white if white < black else game.black
        return "played" if game.winner or result == "--" else "drawn", game.winner
