"""Starts a later phase, such as a final or a play-off, from the standings of an earlier one."""

from typing import Any

from pairwright.model.document import Entrant, SystemName, Tournament
from pairwright.model.notices import Refusal
from pairwright.model.standings import standings
from pairwright.model.validation import refusing_invalid

# Settings that describe the competition. The others belong to one phase and its system.
_CARRIED_OVER = {"game", "scoring", "go", "matches", "ratings", "tables", "details", "lot_seed"}


class TooFewQualifiers(Refusal):
    code = "too-few-qualifiers"
    message = "A phase cannot start with the top {top}. Choose a number from 2 to {count}."


class PhaseNotFinished(Refusal):
    code = "phase-not-finished"
    message = (
        "The standings after round {round} are not final. Finish the phase, or name an earlier "
        "round to take the standings from."
    )


class TieAtTheCut(Refusal):
    code = "tie-at-the-cut"
    message = (
        "{players} share place {place}, and not all of them fit in the top {top}. "
        "Add a tie-break, set standings.ties to `lots`, or take another number."
    )


def next_phase(
    tournament: Tournament,
    top: int,
    system: SystemName,
    *,
    round: int | None = None,
    **settings: Any,
) -> Tournament:
    """A new event for the first `top` in the standings, seeded by place and starting from zero.

    The standings are those after `round`, by default the last one paired. Whoever has withdrawn
    is passed over. `settings` are fields of the new document, such as `name` or `total_rounds`.
    """
    entrants: dict[str, Entrant] = {entrant.id: entrant for entrant in tournament.entrants}
    qualifiers = [
        _afresh(entrants[id], seed) for seed, id in enumerate(_top(tournament, top, round), 1)
    ]
    field: dict[str, Any] = {"players": qualifiers}
    if tournament.teams:
        chosen = {entrant.id for entrant in qualifiers}
        rostered = {id for team in tournament.teams if team.id in chosen for id in team.players}
        players = [_afresh(player) for player in tournament.players if player.id in rostered]
        field = {"teams": qualifiers, "players": players}
    kept = {name: getattr(tournament, name) for name in _CARRIED_OVER & tournament.model_fields_set}
    with refusing_invalid():
        return Tournament(**{"name": tournament.name, "system": system} | kept | field | settings)


def _top(tournament: Tournament, top: int, round: int | None) -> list[str]:
    table = standings(tournament, round=round)
    if table.provisional or not table.round:
        raise PhaseNotFinished(round=table.round)
    withdrawn = {entrant.id for entrant in tournament.entrants if _has_withdrawn(entrant)}
    rows = [row for row in table.rows if row.id not in withdrawn]
    if not 2 <= top <= len(rows):
        raise TooFewQualifiers(field="top", top=top, count=len(rows))
    if top < len(rows) and (place := rows[top].place) == rows[top - 1].place:
        tied = [row for row in rows if row.place == place]
        names, ids = [row.name for row in tied], [row.id for row in tied]
        raise TieAtTheCut(players=names, ids=ids, place=place, top=top)
    return [row.id for row in rows[:top]]


def _has_withdrawn(entrant: Entrant) -> bool:
    return any(span.last_round is None for span in entrant.away)


def _afresh(entrant: Entrant, seed: int | None = None) -> Entrant:
    """Without what refers to the earlier phase's rounds. A team's player who left stays away."""
    given = entrant.model_dump(exclude_unset=True, exclude={"first_round", "away", "seed"})
    given |= {"away": [{"first_round": 1}]} if _has_withdrawn(entrant) else {}
    return entrant.model_validate(given | ({"seed": seed} if seed else {}))
