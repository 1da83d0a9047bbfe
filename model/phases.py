"""Starts a later phase, such as a final or a top cut, from the standings of earlier ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pairwright.model.brackets.layout import bracket_size, seed_lines
from pairwright.model.course import has_round_to_pair, planned_rounds
from pairwright.model.document import Entrant, SystemName, Team, Tournament
from pairwright.model.edits.settings import NeedsTeams
from pairwright.model.history import history_of
from pairwright.model.ids import fresh_id
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.settings import without_unhonoured_settings
from pairwright.model.spreading import spread
from pairwright.model.standings import standings
from pairwright.model.standings.tables import Row
from pairwright.model.systems import SYSTEMS, SystemInfo
from pairwright.model.validation import refusing_invalid

# Settings that describe the competition. The others belong to one phase and its system.
_CARRIED_OVER = {
    *("preset", "game", "sides", "scoring", "go", "matches"),
    *("ratings", "tables", "details", "lot_seed"),
}
_GROUP_LABEL = "group"
_GROUPS_APART = {"label": _GROUP_LABEL, "strength": "unless-impossible"}

IN_GROUP = Phrase("in-group", "This concerns {name}.")
ROUNDS_REMAIN = Phrase(
    "rounds-remain",
    "The places are those after round {round}, though {rounds} rounds were planned.",
)


class TooFewQualifiers(Refusal):
    code = "too-few-qualifiers"
    message = "A phase cannot start with the top {top}. Choose a number from {least} to {count}."


class PhaseNotFinished(Refusal):
    code = "phase-not-finished"
    message = "The standings after round {round} are not final. Finish the phase first."


class TieAtTheCut(Refusal):
    code = "tie-at-the-cut"
    message = (
        "{players} share place {place}, and the top {top} has room for {room} of them. "
        "Say who goes through, or add a tie-break."
    )


class NotOnTheCutLine(Refusal):
    code = "not-on-the-cut-line"
    message = "{player} is not tied on the cut line. Only a tie is settled by naming someone."


class GroupsDiffer(Refusal):
    code = "groups-differ"
    message = "The groups differ in their game, or only some are of teams. Take groups of one kind."


@dataclass(frozen=True)
class Cut:
    """The top of one group's standings. Whoever has withdrawn is passed over."""

    group: Tournament
    top: int
    through: list[Row]
    tied: list[Row]
    """Those who share the last place that goes through, if it has no room for them all."""

    @property
    def room(self) -> int:
        return self.top - len(self.through)


def cut_of(group: Tournament, top: int, *, round: int | None = None, least: int = 1) -> Cut:
    """By the standings after `round`, by default the last one paired."""
    table = standings(group, round=round)
    if table.provisional or not table.round:
        raise PhaseNotFinished(round=table.round, details=_which(group))
    withdrawn = {entrant.id for entrant in group.entrants if _has_withdrawn(entrant)}
    rows = [row for row in table.rows if row.id not in withdrawn]
    if not least <= top <= len(rows):
        raise TooFewQualifiers(
            field="top", top=top, least=least, count=len(rows), details=_which(group)
        )
    line = rows[top].place if top < len(rows) and rows[top].place == rows[top - 1].place else None
    through = [row for row in rows[:top] if row.place != line]
    return Cut(group, top, through, [row for row in rows if row.place == line])


def next_phase(
    groups: Tournament | Sequence[Tournament],
    top: int,
    system: SystemName,
    *,
    round: int | None = None,
    through: Sequence[str] = (),
    **settings: Any,
) -> Tournament:
    """A new event for the first `top` of each group, seeded by place and starting from zero.

    Group winners come first, then the runners-up, each placed so as to meet a group-mate as late
    as can be. `through` settles ties on the cut line by id; where groups share an id, `2:ana`
    means the one of the second group. `settings` are fields of the new document, such as `name`.
    """
    groups = [groups] if isinstance(groups, Tournament) else groups
    first = groups[0]
    for other in groups:
        if not are_alike(first, other):
            raise GroupsDiffer(details=_which(other))
    least = 2 if len(groups) == 1 else 1
    cuts = [cut_of(group, top, round=round, least=least) for group in groups]
    order = _by_place(groups, _settled(cuts, through))
    if len(groups) > 1 and system in SYSTEMS:
        clash = _clash(SYSTEMS[system], len(order))
        order = [order[n] for n in spread([group for group, _ in order], len(groups), clash)]
    kept = {name: getattr(first, name) for name in _CARRIED_OVER & first.model_fields_set}
    if "details" in kept:
        kept["details"] = first.details.replace(round_dates=[])
    name = first.name if len(groups) == 1 else ""
    with refusing_invalid():
        fields = {"name": name, "system": system} | kept | _field(groups, order) | settings
        phase = Tournament(**fields)
        if phase.system_info.needs_teams and not phase.teams:
            raise NeedsTeams(field="system")
        if len(groups) > 1 and phase.system_info.has_criteria:
            apart = [*phase.pairing.separations, _GROUPS_APART]
            phase = phase.replace(pairing=phase.pairing.replace(separations=apart))
        return without_unhonoured_settings(phase)[0]


def are_alike(one: Tournament, other: Tournament) -> bool:
    """Whether their best can meet in a later phase."""
    return (one.game, one.preset, not one.teams) == (other.game, other.preset, not other.teams)


def phase_warnings(groups: Sequence[Tournament]) -> list[Notice]:
    return [
        ROUNDS_REMAIN(name=group.name, round=group.rounds_paired, rounds=rounds)
        for group in groups
        if (rounds := planned_rounds(group)) and has_round_to_pair(group)
    ]


def _settled(cuts: list[Cut], through: Sequence[str]) -> list[list[Row]]:
    """Each group's qualifiers. Those who are named go through in the order given."""
    qualifiers, unused = [], dict.fromkeys(through)
    for number, cut in enumerate(cuts, 1):
        tied = {key: row for row in cut.tied for key in (row.id, f"{number}:{row.id}")}
        named = list({tied[key].id: tied[key] for key in through if key in tied}.values())
        if len(named) != cut.room:
            names, ids = [row.name for row in cut.tied], [row.id for row in cut.tied]
            place, which = cut.tied[0].place, _which(cut.group) if len(cuts) > 1 else []
            raise TieAtTheCut(
                players=names, ids=ids, place=place, top=cut.top, room=cut.room, details=which
            )
        unused = {key: None for key in unused if key not in tied}
        qualifiers.append(cut.through + named)
    for key in unused:
        ids = [key, key.partition(":")[2]]
        player = next((c.group.names[id] for c in cuts for id in ids if id in c.group.names), key)
        raise NotOnTheCutLine(field="through", player=player)
    return qualifiers


def _by_place(groups: Sequence[Tournament], qualifiers: list[list[Row]]) -> list[tuple[int, str]]:
    """The group and id of each. Within a place they go by points a game."""
    entries = []
    for number, (group, rows) in enumerate(zip(groups, qualifiers, strict=True)):
        history = history_of(group)
        games = history.took_part.sum(axis=0)
        for place, row in enumerate(rows):
            mean = Fraction(row.score) / max(int(games[history.index[row.id]]), 1)
            entries.append((place, -mean, number, row.id))
    return [(number, id) for _, _, number, id in sorted(entries)]


def _clash(system: SystemInfo, count: int) -> Callable[[int, int], int]:
    """How bad it is that two seeds, from 0, are group-mates. Any earlier game weighs most."""
    if system.is_knockout:
        size = bracket_size(count)
        line = {seed - 1: n for n, seed in enumerate(seed_lines(size))}
        weights = [size ** (2 * left) for left in range(size.bit_length(), -1, -1)]
        return lambda a, b: weights[(line[a] ^ line[b]).bit_length()]
    if system.is_round_robin:
        # In a Berger table two numbers' sum tells their round. The last counts as its opponent.
        last = count - 1 + count % 2
        weights = [count ** (2 * left) for left in range(min(last, 99), 0, -1)] + [0] * last
        return lambda a, b: weights[(2 * min(a, b) if max(a, b) == last else a + b) % last]
    return lambda a, b: abs(a - b) == count // 2


def _field(groups: Sequence[Tournament], order: list[tuple[int, str]]) -> dict[str, Any]:
    """Teams bring their rosters. Someone whose id another group has used gets a new one."""
    entrants = [{entrant.id: entrant for entrant in group.entrants} for group in groups]
    members = [{player.id: player for player in group.players} for group in groups]
    players: dict[str, Entrant] = {}
    teams: dict[str, Entrant] = {}

    def add(entries: dict[str, Entrant], entrant: Entrant) -> str:
        if entrant.id in entries:
            name = entrant.shown_name
            entrant = entrant.replace(id=fresh_id(name, entries), name=name)
        entries[entrant.id] = entrant
        return entrant.id

    for seed, (number, id) in enumerate(order, 1):
        entrant = _afresh(entrants[number][id]).replace(seed=seed)
        if len(groups) > 1:
            group = f"{groups[number].name or number + 1}"
            entrant = entrant.replace(labels=entrant.labels | {_GROUP_LABEL: group})
        if isinstance(entrant, Team):
            roster = [add(players, _afresh(members[number][id])) for id in entrant.players]
            add(teams, entrant.replace(players=roster))
        else:
            add(players, entrant)
    return {"players": list(players.values())} | ({"teams": list(teams.values())} if teams else {})


def _which(group: Tournament) -> list[Notice]:
    return [IN_GROUP(name=group.name)] if group.name else []


def _has_withdrawn(entrant: Entrant) -> bool:
    return any(span.last_round is None for span in entrant.away)


def _afresh(entrant: Entrant) -> Entrant:
    """Without what refers to the earlier phase's rounds. A team's player who left stays away."""
    given = entrant.model_dump(exclude_unset=True, exclude={"first_round", "away", "seed"})
    given |= {"away": [{"first_round": 1}]} if _has_withdrawn(entrant) else {}
    return entrant.model_validate(given)
