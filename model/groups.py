"""Splits an entry list into groups of even strength."""

from typing import Any

from pairwright.model.document import Entrant, SystemName, Tournament
from pairwright.model.edits.settings import NeedsTeams
from pairwright.model.notices import N_, Notice, Phrase, Refusal
from pairwright.model.seeding import alphabetical, seeded, strength_method
from pairwright.model.settings import without_unhonoured_settings
from pairwright.model.spreading import spread
from pairwright.model.validation import refusing_invalid

MAX_GROUPS = 200
GROUP_NAME = N_("Group {letter}")

DECISIONS_DROPPED = Phrase(
    "decisions-dropped",
    "Prizes, booked byes and decisions about pairs are not carried into the groups.",
)

_DECISIONS = ("booked_byes", "forced_pairs", "forbidden_pairs", "virtual_points")


class AlreadyStarted(Refusal):
    code = "already-started"
    message = "Groups are drawn before round 1. Un-pair every round first."
    kind = "conflict"


class TooManyGroups(Refusal):
    code = "too-many-groups"
    message = "{entrants} entrants cannot form {count} groups. Each group needs at least two."


def snake_groups(
    tournament: Tournament,
    count: int,
    system: SystemName = "round-robin",
    *,
    total_rounds: int | None = None,
    name: str = GROUP_NAME,
) -> tuple[list[Tournament], list[Notice]]:
    """Seeds go to the groups A B C, then C B A, and so on. `name` holds `{letter}`.

    Within one such pass, entrants change groups where that parts clubmates.
    """
    if tournament.rounds_paired:
        raise AlreadyStarted
    order = _by_strength(tournament)
    starters = sum(not entrant.is_away(1) for entrant in order)
    if not 2 <= count <= min(starters // 2, MAX_GROUPS):
        raise TooManyGroups(field="count", entrants=starters, count=count)
    group_at = [
        n % count if n // count % 2 == 0 else count - 1 - n % count for n in range(len(order))
    ]
    clubs = [" ".join(alphabetical(entrant.club).split()) or None for entrant in order[:starters]]
    drawn = spread(clubs, count, lambda a, b: group_at[a] == group_at[b])
    members: list[list[Entrant]] = [[] for _ in range(count)]
    for at, entrant in zip(group_at, [*drawn, *range(starters, len(order))], strict=True):
        members[at].append(order[entrant].replace(seed=len(members[at]) + 1))
    shared: dict[str, Any] = {"system": system, "total_rounds": total_rounds, "rounds": []}
    shared |= {field: [] for field in _DECISIONS}
    # One prize fund must not be paid out once in every group.
    shared["prizes"] = Tournament.model_fields["prizes"].get_default(call_default_factory=True)
    groups, left_out = [], list[Notice]()
    with refusing_invalid():
        for number, entrants in enumerate(members):
            own = {"name": name.replace("{letter}", _letters(number))}
            group, left_out = without_unhonoured_settings(
                tournament.replace(**shared, **own, **_field(tournament, entrants))
            )
            if group.system_info.needs_teams and not group.teams:
                raise NeedsTeams(field="system")
            groups.append(group)
    has_decisions = any(
        getattr(tournament, f) != shared[f] for f in (*_DECISIONS, "rounds", "prizes")
    )
    return groups, left_out + ([DECISIONS_DROPPED()] if has_decisions else [])


def _by_strength(tournament: Tournament) -> list[Entrant]:
    """Those who miss round 1 come last, so that they leave no group short."""
    method = tournament.seeding or tournament.system_info.seeding or strength_method(tournament)
    order = seeded(tournament.model_copy(update={"seeding": method}))
    return sorted(order, key=lambda entrant: entrant.is_away(1))


def _field(tournament: Tournament, entrants: list[Entrant]) -> dict[str, Any]:
    ids = {entrant.id for entrant in entrants}
    field: dict[str, Any] = {
        "players": entrants,
        "adjustments": [given for given in tournament.adjustments if given.player in ids],
        "line_ups": [line_up for line_up in tournament.line_ups if line_up.team in ids],
        "pairing": tournament.pairing.replace(baku_last_in_group_a=None),
    }
    if tournament.teams:
        rostered = {id for team in tournament.teams if team.id in ids for id in team.players}
        field |= {"teams": entrants, "players": [p for p in tournament.players if p.id in rostered]}
    return field


def _letters(number: int) -> str:
    """A to Z, then AA."""
    more, letter = divmod(number, 26)
    return (_letters(more - 1) if more else "") + chr(ord("A") + letter)
