"""What the system knew of each entrant before a round, and what it gave them."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from pairwright.model.analysis import Account, Bracket, Explanation, Float, RuledOut, Seat
from pairwright.model.document import Colour, Round, Tournament
from pairwright.model.errors import InvalidField
from pairwright.model.history import BLACK, WHITE
from pairwright.model.notices import Notice, Phrase
from pairwright.model.pairing import SolverName
from pairwright.model.points import from_units, show_points
from pairwright.solver.analysis.rounds import (
    as_played,
    number_of,
    position_at,
    round_in_question,
    separations_of,
    system_of,
)
from pairwright.solver.analysis.seats import seat_notice, seats_in
from pairwright.solver.analysis.why_not import MUST_MEET, why_not
from pairwright.solver.checker import illegality
from pairwright.solver.colours import ABSOLUTE, MILD, STRONG, preferences
from pairwright.solver.pipeline import pair_position
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules, about
from pairwright.solver.seating import Seating, seating_of
from pairwright.solver.separations import exemptions_used
from pairwright.solver.system import Search
from pairwright.solver.systems.dutch.floats import DOWN, UP, floats
from pairwright.solver.systems.dutch.review import brackets_of
from pairwright.solver.whole_round.criteria import past_floats

SCORE = Phrase("score-before", "{player} goes into round {round} on a score of {score}.")
COLOURS_SO_FAR = Phrase(
    "colours-so-far", "Of the games that count for colour, {white} with White, {black} with Black."
)
WISHES = {
    (colour, strength): Phrase(f"{code}-for-{name.lower()}", template.replace("<colour>", name))
    for colour, name in ((WHITE, "White"), (BLACK, "Black"))
    for strength, code, template in (
        (MILD, "mild-preference", "{player} is due <colour>, to alternate."),
        (STRONG, "strong-preference", "{player} is due <colour>, having had it less often."),
        (ABSOLUTE, "absolute-preference", "{player} has an absolute preference for <colour>."),
    )
}
WISH_YIELDS = Phrase(
    "wish-yields", "{opponent} is due the same colour, and only one of the two can have it."
)
FLOATED = {
    DOWN: Phrase("floated-down", "Rounds in which {player} floated down: {rounds}."),
    UP: Phrase("floated-up", "Rounds in which {player} floated up: {rounds}."),
}
FLOATS = {
    DOWN: Phrase("floats-down", "{player} floats down, to an opponent on {score}."),
    UP: Phrase("floats-up", "{player} floats up, to an opponent on {score}."),
}
RULED_OUT = {
    "rematch": Phrase("out-as-met", "{player} has already met {players}."),
    "forbidden-pair": Phrase("out-as-forbidden", "The organiser keeps {player} from {players}."),
    "colour-limit": Phrase(
        "out-by-colour", "{player} may not meet {players}, who must have the same colour."
    ),
}
RULED_OUT_BY_LABEL = Phrase(
    "out-by-label", "{player} may not meet {players}, of the same {label}, {value}."
)
NO_BYE = Phrase("no-more-byes", "{player} may not have the bye, after a bye or an unplayed win.")
IN_OWN_BRACKET = Phrase(
    "in-own-bracket", "{player} is paired in the bracket of score {score}, of {count} players."
)
MOVED_DOWN = Phrase(
    "moved-down", "{player} is moved down to the bracket of score {score}, of {count} players."
)

_COLOURS: dict[int, Colour] = {WHITE: "white", BLACK: "black"}
_FLOATS: dict[int, Float] = {DOWN: "down", UP: "up"}
_STRENGTHS: dict[int, Literal["mild", "strong", "absolute"]] = {
    MILD: "mild",
    STRONG: "strong",
    ABSOLUTE: "absolute",
}
# With everyone explained, whole lists of those ruled out would grow as the square of the field.
_RULED_OUT_LISTED = 20


def explain(
    tournament: Tournament,
    *,
    round: int | None = None,
    player: str | None = None,
    against: str | None = None,
    solver: SolverName = "cpsat",
    time_limit: float | None = None,
) -> Explanation:
    """Explain a round for everyone or for one id, and why they do not meet the id `against`.

    A round that is paired is explained as it was played. The round is the next, or the last while
    that is being played or ends the event.
    """
    if against is not None and player is None:
        raise InvalidField(field="player", path="player", reason="name both players of the pair")
    position = position_at(tournament, round_in_question(tournament, round))
    chosen = position.present[np.argsort(position.place[position.present])].tolist()
    if player is not None:
        chosen = [number_of(position, player, "player")]
    other = None if against is None else number_of(position, against, "against")
    rules, search = system_of(position).rules(position), Search(solver, time_limit)
    if played := as_played(tournament, position.round):
        faults = illegality(position, played)
        explained, warnings = played, faults.reasons if faults else []
    else:
        pairing = pair_position(position, search)
        explained, warnings, faults = pairing.as_round(), pairing.warnings, None
    accounts = _Accounts(position, rules, explained, _RULED_OUT_LISTED if player is None else None)
    answer = None
    if other is not None:
        actual = accounts.seating
        if faults and accounts.seat(chosen[0]).opponent != against:
            # Criteria mean nothing for an illegal round, so the system's own stands in.
            actual = seating_of(position, pair_position(position, search).as_round())
        answer = why_not(position, rules, actual, chosen[0], other, search)
    return Explanation(
        round=position.round,
        system=tournament.system,
        as_played=played is not None,
        players=[accounts.of(entrant) for entrant in chosen],
        brackets=accounts.brackets,
        why_not=answer,
        warnings=warnings,
    )


class _Accounts:
    def __init__(self, position: Position, rules: Rules, round: Round, listed: int | None) -> None:
        history = position.history
        self.position, self.rules, self.listed = position, rules, listed
        self.ids = [entrant.id for entrant in history.entrants]
        self.names = position.tournament.names
        self.seats, self.seating = seats_in(round), seating_of(position, round)
        self.wishes = preferences(position)
        self.exemptions = exemptions_used(separations_of(position), self.seating.games)
        self.is_dutch = position.tournament.system == "dutch"
        self.floats = floats(position) if self.is_dutch else DOWN * -past_floats(position)
        self.colours = history.colour * (history.played & (history.handicap == 0))
        self.brackets = _brackets(position, self.seating) if self.is_dutch else []
        # A later bracket replaces an earlier one, so each has the one that they end in.
        self.bracket_of = {id: b for b in self.brackets for id in (*b.residents, *b.moved_down)}

    def seat(self, entrant: int) -> Seat:
        return self.seats.get(self.ids[entrant], Seat())

    def of(self, entrant: int) -> Account:
        position, id, seat = self.position, self.ids[entrant], self.seat(entrant)
        opponent = None if seat.opponent is None else position.history.index[seat.opponent]
        score, bracket = from_units(position.score[entrant]), self.bracket_of.get(id)
        who: dict[str, object] = {"player": self.names[id], "ids": [id]}
        ruled_out = self._ruled_out(entrant)
        sentences = [
            SCORE(**who, round=position.round, score=show_points(score)),
            seat_notice(self.names, id, seat),
            *self._placing(entrant, opponent, who),
            *self._colours(entrant, opponent, who),
            *(self._ruled_out_notice(entrant, group) for group in ruled_out),
        ]
        if len(position.present) % 2 and not self.rules.may_take_bye[entrant]:
            sentences.append(NO_BYE(**who))
        return Account(
            id=id,
            name=self.names[id],
            score=score,
            seat=seat,
            colours=[_COLOURS.get(colour) for colour in self.colours[:, entrant].tolist()],
            preference=_COLOURS.get(self.wishes.wants[entrant]),
            strength=_STRENGTHS.get(self.wishes.strength[entrant]),
            floats=[_FLOATS.get(direction) for direction in self.floats[:, entrant].tolist()],
            float=_FLOATS.get(self._float(entrant, opponent)),
            may_take_bye=bool(self.rules.may_take_bye[entrant]),
            ruled_out=ruled_out,
            bracket=bracket.score if bracket else None,
            sentences=sentences,
        )

    def _float(self, entrant: int, opponent: int | None) -> int:
        if opponent is None:
            return DOWN * (self.is_dutch and entrant in self.seating.byes)
        return DOWN * int(np.sign(self.position.score[entrant] - self.position.score[opponent]))

    def _placing(
        self, entrant: int, opponent: int | None, who: dict[str, object]
    ) -> Iterator[Notice]:
        position, id = self.position, self.ids[entrant]
        if bracket := self.bracket_of.get(id):
            count = len(bracket.residents) + len(bracket.moved_down)
            phrase = MOVED_DOWN if id in bracket.moved_down else IN_OWN_BRACKET
            yield phrase(**who, score=show_points(bracket.score), count=count)
        if opponent is not None:
            if (min(entrant, opponent), max(entrant, opponent)) in position.forced:
                yield MUST_MEET(**about(position, entrant, opponent))
            yield from (notice for notice in self.exemptions if id in notice.params["ids"])
            if direction := self._float(entrant, opponent):
                score = show_points(from_units(position.score[opponent]))
                yield FLOATS[direction](**who, score=score)
        past = self.floats[:, entrant].tolist()
        for direction, phrase in FLOATED.items():
            if rounds := [round for round, way in enumerate(past, 1) if way == direction]:
                yield phrase(**who, rounds=rounds)

    def _colours(
        self, entrant: int, opponent: int | None, who: dict[str, object]
    ) -> Iterator[Notice]:
        wants, past = self.wishes.wants, self.colours[:, entrant].tolist()
        if not wants[entrant]:
            return
        yield COLOURS_SO_FAR(**who, white=past.count(WHITE), black=past.count(BLACK))
        yield WISHES[wants[entrant], self.wishes.strength[entrant]](**who)
        is_denied = self.seat(entrant).colour == _COLOURS[-wants[entrant]]
        if opponent is not None and is_denied and wants[opponent] == wants[entrant]:
            yield WISH_YIELDS(opponent=self.position.name(opponent), ids=[self.ids[opponent]])

    def _ruled_out(self, entrant: int) -> list[RuledOut]:
        """Each opponent under the first rule that bars them."""
        position = self.position
        others = position.present[position.present != entrant]
        barred: dict[str, list[int]] = {}
        for rule in self.rules.pairs:
            if (out := rule.forbids(np.full_like(others, entrant), others)).any():
                found, others = others[out], others[~out]
                gaps = np.abs(position.score[found] - position.score[entrant])
                barred.setdefault(rule.name, []).extend(found[np.argsort(gaps, kind="stable")])
        return [
            RuledOut(rule=name, count=len(out), players=[self.ids[e] for e in out[: self.listed]])
            for name, out in barred.items()
        ]

    def _ruled_out_notice(self, entrant: int, group: RuledOut) -> Notice:
        named = {
            "player": self.position.name(entrant),
            "players": [self.names[id] for id in group.players],
            "ids": [self.ids[entrant], *group.players],
        }
        if group.rule in RULED_OUT:
            return RULED_OUT[group.rule](**named)
        label = group.rule.removeprefix("same-")
        value = self.position.history.entrants[entrant].label(label)
        return RULED_OUT_BY_LABEL(**named, label=label, value=value)


def _brackets(position: Position, seating: Seating) -> list[Bracket]:
    ids = position.history.ids
    return [
        Bracket(
            score=from_units(bracket.score),
            residents=ids(bracket.residents),
            moved_down=ids(bracket.moved_down),
            downfloaters=ids(bracket.downfloaters),
        )
        for bracket in brackets_of(position, seating)
    ]
