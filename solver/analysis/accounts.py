"""What the system knew of each entrant before a round, and what it gave them."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from pairwright.model.analysis import Account, Bracket, Float, RuledOut, Seat
from pairwright.model.document import Colour, Round
from pairwright.model.history import BLACK, WHITE
from pairwright.model.notices import Notice, Phrase
from pairwright.model.points import from_units, show_points
from pairwright.solver.analysis.seats import seat_notice, seats_in
from pairwright.solver.analysis.why_not import MUST_MEET
from pairwright.solver.rules.colours import ABSOLUTE, MILD, STRONG, side
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import DOWN, UP
from pairwright.solver.rules.rule import PairRule, about, who
from pairwright.solver.rules.seating import seating_of
from pairwright.solver.systems.registry import procedure_of

SCORE = Phrase("score-before", "{player} goes into round {round} on a score of {score}.")
COLOURS_SO_FAR = Phrase(
    "colours-so-far",
    "Of the games that count for colour, {player} has played {white} with White and {black} with "
    "Black.",
)
VENUES_SO_FAR = Phrase(
    "venues-so-far", "So far {player} has played {white} at home and {black} away."
)
WISHES = {
    (colour, strength): Phrase(f"{code}-for-{name}", template)
    for colour, name in ((WHITE, "white"), (BLACK, "black"))
    for strength, code, template in (
        (MILD, "mild-preference", "{player} is due {side}, to alternate."),
        (STRONG, "strong-preference", "{player} is due {side}, having had that less often."),
        (
            ABSOLUTE,
            "absolute-preference",
            "{player} is due {side}, and no claim is stronger (an absolute preference).",
        ),
    )
}
DUE_BEFORE_A_GAME = Phrase(
    "due-before-a-game", "{player} has not played yet, and in this system is then due {side}."
)
WISH_YIELDS = Phrase(
    "wish-yields", "{opponent} is due {side} too, and only one of the two can have it."
)
BY_HANDICAP = Phrase("colour-by-handicap", "In a handicap game, whoever takes stones has Black.")
BY_HAND = Phrase(
    "colour-by-hand", "The rules alone would give {player} {side}, but the round has it otherwise."
)
FLOATED = {
    DOWN: Phrase("floated-down", "{player} floated down in round {round}."),
    UP: Phrase("floated-up", "{player} floated up in round {round}."),
}
FLOATED_OFTEN = {
    DOWN: Phrase("floated-down-often", "{player} floated down in rounds {rounds}."),
    UP: Phrase("floated-up-often", "{player} floated up in rounds {rounds}."),
}
FLOATS = {
    DOWN: Phrase(
        "floats-down", "{player} floats down, to an opponent with the lower score of {score}."
    ),
    UP: Phrase("floats-up", "{player} floats up, to an opponent with the higher score of {score}."),
}
LOWEST_FOR_BYE = Phrase(
    "lowest-for-bye",
    "An odd number are to be paired, and nobody who may have the bye has a lower score.",
)
IN_OWN_BRACKET = Phrase(
    "in-own-bracket",
    "{player} is one of {count} in the bracket, or pairing group, for a score of {score}.",
)
MOVED_DOWN = Phrase(
    "moved-down",
    "{player} is moved down, to be one of {count} in the bracket for a score of {score}.",
)
MOVED_UP = Phrase(
    "moved-up", "{player} is moved up, to be one of {count} in the bracket for a score of {score}."
)

_COLOURS: dict[int, Colour] = {WHITE: "white", BLACK: "black"}
_FLOATS: dict[int, Float] = {DOWN: "down", UP: "up"}
_STRENGTHS: dict[int, Literal["mild", "strong", "absolute"]] = {
    MILD: "mild",
    STRONG: "strong",
    ABSOLUTE: "absolute",
}


class Accounts:
    def __init__(self, model: RoundModel, round: Round, listed: int | None) -> None:
        """Of those whom a rule keeps from an entrant, so many are `listed`."""
        position, tournament = model.position, model.position.tournament
        self.model, self.position, self.listed = model, position, listed
        self.procedure, self.names = procedure_of(model), tournament.names
        self.ids = [entrant.id for entrant in position.history.entrants]
        self.seats = seats_in(round, has_sides=tournament.has_sides)
        self.seating = seating_of(position, round)
        self.handicapped = {id for g in round.games if g.handicap for id in (g.white, g.black)}
        self.wishes, self.floats = self.procedure.preferences(), self.procedure.floats()
        self.may_take_bye = model.may_take_bye
        self.remarks = [notice for remark in model.remarks for notice in remark(self.seating)]
        self.brackets = [
            Bracket(
                score=from_units(bracket.score),
                residents=position.history.ids(bracket.residents),
                moved_down=position.history.ids(bracket.moved_down),
                downfloaters=position.history.ids(bracket.downfloaters),
                upfloaters=position.history.ids(bracket.upfloaters),
            )
            for bracket in self.procedure.brackets(self.seating)
        ]
        # A later bracket replaces an earlier one, so each has the one that they end in.
        self.bracket_of = {id: b for b in self.brackets for id in (*b.residents, *b.moved_down)}
        self.bracket_of |= {id: b for b in self.brackets for id in b.upfloaters}

    def of(self, entrant: int) -> Account:
        position, id = self.position, self.ids[entrant]
        seat, bracket = self.seats.get(id, Seat()), self.bracket_of.get(id)
        opponent = None if seat.opponent is None else position.history.index[seat.opponent]
        score, ruled_out = from_units(position.score[entrant]), self._ruled_out(entrant)
        sentences = [
            SCORE(**who(position, entrant), round=position.round, score=show_points(score)),
            seat_notice(self.names, id, seat, has_colours=position.tournament.has_colours),
            *self._placing(entrant, opponent),
            *self.procedure.remarks(self.seating, entrant),
            *self._colours(entrant, opponent, seat),
            *(rule.explain_all(entrant, out[: self.listed]) for rule, out in ruled_out.items()),
        ]
        if len(position.present) % 2:
            sentences += [r.explain_all([entrant]) for r in self.model.bye_rules if r.bars[entrant]]
        return Account(
            id=id,
            name=self.names[id],
            score=score,
            seat=seat,
            colours=[_COLOURS.get(c) for c in position.colours_by_round[:, entrant].tolist()],
            preference=_COLOURS.get(self.wishes.wants[entrant]),
            strength=_STRENGTHS.get(self.wishes.strength[entrant]),
            floats=[_FLOATS.get(direction) for direction in self.floats[:, entrant].tolist()],
            float=_FLOATS.get(self._float(entrant, opponent)),
            may_take_bye=bool(self.may_take_bye[entrant]),
            ruled_out=[
                RuledOut(
                    rule=rule.name,
                    count=len(out),
                    players=[self.ids[e] for e in out[: self.listed]],
                )
                for rule, out in ruled_out.items()
            ],
            bracket=bracket.score if bracket else None,
            sentences=sentences,
        )

    def _float(self, entrant: int, opponent: int | None) -> int:
        if opponent is None:
            return DOWN * (self.procedure.bye_is_a_float and entrant in self.seating.byes)
        return DOWN * int(np.sign(self.position.score[entrant] - self.position.score[opponent]))

    def _placing(self, entrant: int, opponent: int | None) -> Iterator[Notice]:
        position, id, named = self.position, self.ids[entrant], who(self.position, entrant)
        if bracket := self.bracket_of.get(id):
            count = len(bracket.residents) + len(bracket.moved_down) + len(bracket.upfloaters)
            phrase = MOVED_DOWN if id in bracket.moved_down else IN_OWN_BRACKET
            phrase = MOVED_UP if id in bracket.upfloaters else phrase
            if count > 1:
                yield phrase(**named, score=show_points(bracket.score), count=count)
        if opponent is not None:
            if (min(entrant, opponent), max(entrant, opponent)) in position.forced:
                yield MUST_MEET(**about(position, entrant, opponent))
            both = {id, self.ids[opponent]}
            yield from (said for said in self.remarks if both == set(said.params.get("ids", ())))
            if direction := self._float(entrant, opponent):
                score = show_points(from_units(position.score[opponent]))
                yield FLOATS[direction](**named, score=score)
        elif entrant in self.seating.byes and entrant != position.forced_bye:
            may_have_it = position.present[self.may_take_bye[position.present]]
            if (
                len(position.present) % 2
                and (position.score[may_have_it] >= position.score[entrant]).all()
            ):
                yield LOWEST_FOR_BYE()
        past = self.floats[:, entrant].tolist()
        for direction in (DOWN, UP):
            if rounds := [round for round, way in enumerate(past, 1) if way == direction]:
                phrase = (FLOATED_OFTEN if rounds[1:] else FLOATED)[direction]
                yield phrase(**named, round=rounds[0], rounds=rounds)

    def _colours(self, entrant: int, opponent: int | None, seat: Seat) -> Iterator[Notice]:
        position, due = self.position, int(self.wishes.wants[entrant])
        if not due:
            return
        named = who(position, entrant) | {"side": side(position, due)}
        past = position.colours_by_round[:, entrant].tolist()
        so_far = COLOURS_SO_FAR if position.tournament.has_colours else VENUES_SO_FAR
        if any(past):
            yield so_far(**who(position, entrant), white=past.count(WHITE), black=past.count(BLACK))
            yield WISHES[due, self.wishes.strength[entrant]](**named)
        else:
            yield DUE_BEFORE_A_GAME(**named)
        if opponent is None or seat.colour != _COLOURS[-due]:
            return
        white = self.model.colours(position, np.array([[entrant, opponent]]))[0, 0]
        if self.ids[entrant] in self.handicapped:
            yield BY_HANDICAP()
        elif (white == entrant) == (due == WHITE):
            yield BY_HAND(**named)
        elif self.wishes.wants[opponent] == due:
            yield self.procedure.explain_colour(entrant, opponent) or WISH_YIELDS(
                opponent=position.name(opponent), ids=[self.ids[opponent]], side=named["side"]
            )

    def _ruled_out(self, entrant: int) -> dict[PairRule, list[int]]:
        """Each opponent under the first rule that bars them, the nearest in score first."""
        position, barred = self.position, {}
        others = position.present[position.present != entrant]
        for rule in self.model.pair_rules:
            if (out := rule.forbids(np.full_like(others, entrant), others)).any():
                found, others = others[out], others[~out]
                gaps = np.abs(position.score[found] - position.score[entrant])
                barred[rule] = found[np.argsort(gaps, kind="stable")].tolist()
        return barred
