"""The standings of a whole field, of each category and of clubs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, Literal, get_args

import numpy as np

from pairwright.model.document import Tournament
from pairwright.model.document.standings_rules import Edition
from pairwright.model.errors import InvalidField, UnknownChoice
from pairwright.model.individual import individual_event
from pairwright.model.notices import N_, Notice, Phrase
from pairwright.model.seeding import alphabetical
from pairwright.model.settings import scoring_warnings
from pairwright.model.standings.lists import tiebreak_list
from pairwright.model.standings.ranking import LEVEL_MATCH, Ranking, rank
from pairwright.model.standings.rounds import history_after, last_round, results_missing
from pairwright.model.standings.rows import listing_order, rows_of
from pairwright.model.standings.tables import (
    Category,
    ClubMember,
    ClubRow,
    ClubTable,
    Row,
    Standings,
)

TiesRule = Literal["shared", "lots"]

NO_SUCH_LABEL = Phrase(
    "label-not-in-use", "Nobody has the label {label!r}. Those in use are: {labels}."
)


def standings(
    tournament: Tournament,
    *,
    round: int | None = None,
    tiebreaks: str | Sequence[str] | None = None,
    edition: int | None = None,
    ties: str | None = None,
    working: bool = False,
    results: bool = False,
    by: str | None = None,
    players: bool = False,
) -> Standings:
    """The standings after a round, by default the last one paired.

    `tiebreaks` (codes or a preset), `edition` and `ties` replace the event's settings.
    `results` adds each row's rounds, and `working` also what they gave to each tie-break.
    `by` adds a table for each value of a label. `players` ranks the players of a team event.
    """
    round = last_round(tournament, round)
    pending = results_missing(tournament, round)
    rules = tournament.standings
    rules_of: Edition = _chosen("edition", edition or rules.edition, get_args(Edition))
    lots = _chosen("ties", ties or rules.ties, get_args(TiesRule)) == "lots"
    if players:
        tournament = individual_event(tournament)
    listed = tiebreak_list(tournament, tiebreaks, rules_of)
    ranking = rank(history_after(tournament, round), listed, lots=lots)
    rows = rows_of(ranking, listing_order(ranking), results=results or working, working=working)
    by = by and _label_named(tournament, by)
    categories = None if by is None else _categories(ranking, rows, by)
    unused = [] if by is None or categories else [_label_not_in_use(tournament, by)]
    return Standings(
        round=round,
        provisional=bool(pending) or any(w.code == LEVEL_MATCH.code for w in ranking.warnings),
        warnings=pending + ranking.warnings + unused + scoring_warnings(tournament, round),
        score=ranking.event.leading,
        tiebreaks=list(ranking.columns),
        edition=rules_of,
        preset=tournament.preset,
        rows=rows,
        by=by,
        categories=categories,
    )


def club_table(
    tournament: Tournament,
    *,
    best: int = 4,
    by: str = "club",
    round: int | None = None,
    tiebreaks: str | Sequence[str] | None = None,
) -> ClubTable:
    """Clubs, or the values of any label, by the sum of the scores of their `best` members.

    Level clubs are parted by the lower sum of those members' places, then by the best place.
    """
    if best < 1:
        raise InvalidField(field="best", path="best", reason=N_("at least one member must count"))
    table = standings(tournament, round=round, tiebreaks=tiebreaks, by=by)
    clubs = {
        category.value: [_member(row) for row in category.rows[:best]]
        for category in table.categories or ()
    }
    scores = {name: sum((m.score for m in members), Fraction()) for name, members in clubs.items()}
    keys = {}
    for name, members in clubs.items():
        # A member who is lacking counts as placed after the whole field.
        lacking = (best - len(members)) * (len(table.rows) + 1)
        keys[name] = (-scores[name], sum(m.place for m in members) + lacking, members[0].place)
    names = sorted(clubs, key=keys.__getitem__)
    rows = [
        ClubRow(place=place, name=name, score=scores[name], members=clubs[name])
        for name, place in zip(names, shared_places([keys[name] for name in names]), strict=True)
    ]
    return ClubTable(
        round=table.round,
        provisional=table.provisional,
        warnings=table.warnings,
        by=by,
        best=best,
        rows=rows,
    )


def shared_places(keys: Sequence[object]) -> Iterator[int]:
    """1, 2, 2, 4 for sorted keys of which the middle two are equal."""
    place = 0
    for number, key in enumerate(keys):
        if number == 0 or key != keys[number - 1]:
            place = number + 1
        yield place


def _chosen(option: str, value: object, choices: Sequence[Any]) -> Any:
    if value not in choices:
        raise UnknownChoice(field=option, value=value, option=option, choices=list(choices))
    return value


def _member(row: Row) -> ClubMember:
    return ClubMember(id=row.id, name=row.name, place=row.overall_place or 0, score=row.score)


def _categories(ranking: Ranking, rows: list[Row], label: str) -> list[Category]:
    """Values that differ only in letter case are one, and a blank is none."""
    groups: dict[str, tuple[str, list[Row]]] = {}
    for row in rows:
        if value := ranking.event.history.entrants[row.seed - 1].label(label):
            groups.setdefault(value.casefold(), (value, []))[1].append(row)
    return [
        Category(value=value, rows=_among_themselves(ranking, members))
        for _, (value, members) in sorted(groups.items())
    ]


def _among_themselves(ranking: Ranking, rows: list[Row]) -> list[Row]:
    """The order is that of the whole field: no tie-break is worked out again."""
    places = list(shared_places([row.place for row in rows]))
    sharing = Counter(places)
    decided = ranking.decided_by(np.array([row.seed - 1 for row in rows]))
    return [
        row.model_copy(
            update={
                "place": place,
                "overall_place": row.place,
                "shared": sharing[place] > 1,
                "decided_by": decided_by,
            }
        )
        for row, place, decided_by in zip(rows, places, decided, strict=True)
    ]


def _label_named(tournament: Tournament, typed: str) -> str:
    """A heading such as `Categoría` finds its label whatever the case and accents."""
    used = _labels_in_use(tournament)
    alike = (name for name in used if alphabetical(name) == alphabetical(typed))
    return typed if typed in used else next(alike, typed)


def _label_not_in_use(tournament: Tournament, label: str) -> Notice:
    return NO_SUCH_LABEL(label=label, labels=_labels_in_use(tournament) or "–")


def _labels_in_use(tournament: Tournament) -> list[str]:
    entrants = tournament.entrants
    names = {"club", "country", "title", "sex", "rank"}.union(*(e.labels for e in entrants))
    return sorted(name for name in names if any(entrant.label(name) for entrant in entrants))
