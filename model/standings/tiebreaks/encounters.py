"""Tie-breaks from the games among those who are tied: FIDE's DE, and OpenGotha's DC and SDC."""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import accumulate, groupby

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.model.outcomes import Outcome
from pairwright.model.standings.catalogue import Code, tiebreak
from pairwright.model.standings.event import Event, Score
from pairwright.model.standings.figures import Figures, Splitter, Ties

# For each member of a group, their points in each game against each other member.
Meetings = dict[int, dict[int, list[int]]]
Arrows = dict[int, list[int]]


@tiebreak("DE", "Direct encounter", "P")
def direct_encounter(event: Event, code: Code) -> Splitter:
    """Article 6. The value is the place inside the tied group, or 0 if it stays whole."""
    score = event.score(code.currency)
    return lambda ties: ties.within(by_encounters(event, code, score, ties.places))


def by_encounters(event: Event, code: Code, score: Score, places: Ints) -> Ints:
    """The places once no tied group can be split further by its own games."""
    forfeits_count = event.is_preset or code.forfeits_count
    games = event.finished & (event.history.played | forfeits_count)
    places = places.copy()
    groups = list(Ties(places).groups())
    while groups:
        group = groups.pop()
        # In a round robin the games still to come are left out of account.
        missing = 0 if event.is_preset else score.win
        parts = _split(_meetings(event, group, games, score.points), missing)
        starts = accumulate((len(part) for part in parts), initial=places[group[0]])
        for part, start in zip(parts, starts, strict=False):
            places[part] = start
        groups += [part for part in parts if 1 < len(part) < len(group)]
    return places


def _meetings(event: Event, group: list[int], games: Flags, points: Ints) -> Meetings:
    opponents = event.history.opponent[:, group]
    is_member = np.zeros(event.size, dtype=np.bool_)
    is_member[group] = True
    among = games[:, group] & is_member[opponents]
    meetings: Meetings = {member: {} for member in group}
    cells = (among.nonzero()[1], opponents[among], points[:, group][among])
    for column, opponent, scored in zip(*(part.tolist() for part in cells), strict=True):
        meetings[group[column]].setdefault(opponent, []).append(scored)
    return meetings


def _split(meetings: Meetings, win: int) -> list[list[int]]:
    """6.2 where all have met. Otherwise 6.3: only a lead that nobody could catch up counts."""
    sums = {member: sum(map(_mean, met.values())) for member, met in meetings.items()}
    order = sorted(sums, key=lambda member: -sums[member])
    at_best = [sums[member] + win * (len(order) - 1 - len(meetings[member])) for member in order]
    if at_best == [sums[member] for member in order]:
        return [list(level) for _, level in groupby(order, sums.__getitem__)]
    best_from = list(accumulate(reversed(at_best), max))[::-1]
    placed = 0
    while placed + 1 < len(order) and sums[order[placed]] > best_from[placed + 1]:
        placed += 1
    return [[member] for member in order[:placed]] + [order[placed:]]


def _mean(points: list[int]) -> Fraction | int:
    """6.1.2: several games against one opponent count as their average."""
    return points[0] if len(points) == 1 else Fraction(sum(points), len(points))


@tiebreak("SDC", "Simplified direct confrontation", scope="go")
def simple_confrontation(event: Event, code: Code) -> Splitter:
    """The number of the tied whom one has beaten, if there is a winner between every two."""

    def split(ties: Ties) -> Figures:
        values = np.zeros(event.size, dtype=np.int64)
        for arrows in _arrows(event, ties):
            beaten = [len(losers) for losers in arrows.values()]
            if 2 * sum(beaten) == len(beaten) * (len(beaten) - 1):
                values[list(arrows)] = beaten
        return Figures(values, unit=1)

    return split


@tiebreak("DC", "Direct confrontation", scope="go")
def confrontation(event: Event, code: Code) -> Splitter:
    """Nobody stands below someone they beat, unless both are in a circle of wins.

    Within that, the tie-breaks further down decide. Only the order of the values has meaning.
    """

    def split(ties: Ties) -> Figures:
        values = np.zeros(event.size, dtype=np.int64)
        later = reduce(lambda places, figures: figures.refine(places), ties.later, ties.places)
        for arrows in _arrows(event, ties):
            if any(arrows.values()):
                for height, level in enumerate(_from_the_bottom(arrows, later)):
                    values[level] = height
        return Figures(values, unit=1)

    return split


def _arrows(event: Event, ties: Ties) -> Iterator[Arrows]:
    """In each group, whom each member has beaten more often than lost to, over the board."""
    wins = event.had(Outcome.WIN).astype(np.int64)
    for group in ties.groups():
        won = _meetings(event, group, event.history.played, wins)
        yield {
            one: [other for other in won[one] if sum(won[one][other]) > sum(won[other][one])]
            for one in group
        }


def _from_the_bottom(arrows: Arrows, places: Ints) -> Iterator[list[int]]:
    """Again and again, the worst placed of those whose circle beat nobody who is left."""
    beaten_by: Arrows = defaultdict(list)
    for winner, losers in arrows.items():
        for loser in losers:
            beaten_by[loser].append(winner)
    circles = _circles(arrows, beaten_by)
    circle_of = {member: number for number, circle in enumerate(circles) for member in circle}
    members_left = [len(circle) for circle in circles]
    below = [
        {circle_of[loser] for member in circle for loser in arrows[member]} - {number}
        for number, circle in enumerate(circles)
    ]
    free = sorted((-places[member], member) for member in arrows if not below[circle_of[member]])
    while free:
        worst, level = free[0][0], []
        while free and free[0][0] == worst:
            level.append(heapq.heappop(free)[1])
        yield level
        for number in (circle_of[member] for member in level):
            members_left[number] -= 1
            if members_left[number]:
                continue
            winners = {circle_of[each] for member in circles[number] for each in beaten_by[member]}
            for above in winners - {number}:
                below[above].remove(number)
                for member in () if below[above] else circles[above]:
                    heapq.heappush(free, (-places[member], member))


def _circles(arrows: Arrows, beaten_by: Arrows) -> list[list[int]]:
    """Strongly connected components, by Kosaraju's two searches."""
    seen: set[int] = set()
    finished = [member for start in arrows for member in _search(start, arrows, seen)]
    seen.clear()
    return [found for start in reversed(finished) if (found := _search(start, beaten_by, seen))]


def _search(start: int, arrows: Arrows, seen: set[int]) -> list[int]:
    """Those newly reached from `start`, each after all whom it leads to."""
    path, finished = [] if start in seen else [start], []
    while path:
        seen.add(path[-1])
        onward = next((other for other in arrows[path[-1]] if other not in seen), None)
        if onward is None:
            finished.append(path.pop())
        else:
            path.append(onward)
    return finished
