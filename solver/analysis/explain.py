"""Explains a round: what each entrant was given, and why not another opponent."""

import numpy as np

from pairwright.model.analysis import Explanation
from pairwright.model.document import Round, Tournament
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.pairing import SolverName
from pairwright.solver.analysis.accounts import Accounts
from pairwright.solver.analysis.pairing import pair_or_explain
from pairwright.solver.analysis.rounds import as_played, number_of, round_in_question
from pairwright.solver.analysis.why_not import why_not
from pairwright.solver.checking.replay import difference, illegality
from pairwright.solver.errors import NoLegalPairing, OutOfTime
from pairwright.solver.pipeline.pairing import pair_round
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.rule import about, who
from pairwright.solver.rules.seating import Seating, seating_of
from pairwright.solver.systems.procedure import Search
from pairwright.solver.systems.registry import model_of, position_at

DEPARTS = Phrase(
    "round-departs",
    "Round {round} differs from the one that the rules give, as happens after a repair or a "
    "change by hand.",
)
KEEPS_GAME = Phrase("departs-elsewhere", "The rules give {player} the same opponent, though.")
OTHER_GAME = Phrase("departs-here", "The rules would have paired {first} with {second}.")
OTHER_BYE = Phrase("departs-to-bye", "The rules would have given {player} the bye.")

# With everyone explained, whole lists of those ruled out would grow as the square of the field.
_RULED_OUT_LISTED = 20


class PairNotNamed(Refusal):
    code = "pair-not-named"
    message = "To ask why two do not meet, name both of them."


def explain(
    tournament: Tournament,
    *,
    round: int | None = None,
    player: str | None = None,
    against: str | None = None,
    solver: SolverName = "auto",
    time_limit: float | None = None,
) -> Explanation:
    """Explain a round for everyone or for one id, and why they do not meet the id `against`.

    A round that is paired is explained as it was played. The round is the next, or the last while
    that is being played or ends the event.
    """
    if against is not None and player is None:
        raise PairNotNamed(field="player")
    position = position_at(tournament, round_in_question(tournament, round))
    chosen = position.present[np.argsort(position.place[position.present])].tolist()
    if player is not None:
        chosen = [number_of(position, player, "player")]
    other = None if against is None else number_of(position, against, "against")
    model, search = model_of(position), Search(solver, time_limit)
    if played := as_played(tournament, position.round):
        faults = illegality(model, played)
        explained, warnings = played, faults.reasons if faults else []
        own = _better_round(model, played, search, is_legal=not faults)
    else:
        pairing = pair_or_explain(model, search)
        explained, warnings, own = pairing.as_round(), pairing.warnings, None
    accounts = Accounts(model, explained, _RULED_OUT_LISTED if player is None else None)
    players, answer = [accounts.of(entrant) for entrant in chosen], None
    if other is not None:
        answer = why_not(model, accounts.seating, own or accounts.seating, chosen[0], other, search)
    departure = own and DEPARTS(round=position.round)
    if own and departure and player is not None:
        first = [departure, *_own_seat(model, own, accounts.seating, chosen[0])]
        players = [each.replace(sentences=first + each.sentences) for each in players]
        if answer:
            answer = answer.replace(sentences=first + answer.sentences)
    return Explanation(
        round=position.round,
        system=tournament.system,
        as_played=played is not None,
        departure=departure,
        players=players,
        brackets=accounts.brackets,
        why_not=answer,
        warnings=warnings,
    )


def _better_round(
    model: RoundModel, played: Round, search: Search, *, is_legal: bool
) -> Seating | None:
    """The system's own round, where the one that was played falls short of it."""
    try:
        own = pair_round(model, search).as_round()
    except (NoLegalPairing, OutOfTime):
        return None
    departs = not is_legal or difference(model, played, own).is_fault
    return seating_of(model.position, own) if departs else None


def _own_seat(model: RoundModel, own: Seating, actual: Seating, entrant: int) -> list[Notice]:
    position, opponent = model.position, own.opponent_of(entrant)
    if opponent is None:
        is_due = entrant in own.byes and entrant not in actual.byes
        return [OTHER_BYE(**who(position, entrant))] if is_due else []
    if opponent == actual.opponent_of(entrant):
        return [KEEPS_GAME(**who(position, entrant))]
    return [OTHER_GAME(**about(position, entrant, opponent))]
