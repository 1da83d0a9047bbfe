"""Pairs one bracket (article 3.6): C8, C9 and C10, then the lowest identifier."""

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.team_swiss.bipartite import first_assignment
from pairwright.solver.team_swiss.field import Field
from pairwright.solver.team_swiss.matching import (
    Choices,
    Count,
    best_matching,
    is_pairable,
    within,
)


def pair_bracket(field: Field, residents: Ints, upfloaters: Ints) -> Ints:
    """Rows of a top member, which has the smaller number, and its opponent."""
    teams = np.sort(np.concatenate([residents, upfloaters]))
    graph = within(field.allowed, teams)
    upfloater = (teams[:, None] == upfloaters).any(axis=1)
    wanting = [members[teams] for members in field.wanting]
    insisting = [members[teams] for members in field.insisting]
    repeats = Count.between(upfloater, ~upfloater & field.floated[teams])
    numbers = np.arange(len(teams))
    ideal = graph & _ideal_pairs(wanting + insisting) & ~repeats.counts(numbers[:, None], numbers)
    if is_pairable(ideal):
        return teams[_lowest_identifier(ideal, [])]
    counts = [Count.inside(wanting), Count.inside(insisting), repeats]
    return teams[_lowest_identifier(graph, counts)]


def _ideal_pairs(groups: list[Flags]) -> Flags:
    """The pairs of pairings that leave as few inside each group as its size allows.

    A group of at most half the bracket need not meet itself. A larger one does so least when
    every pair has one of its members.
    """
    ideal = np.ones((len(groups[0]),) * 2, dtype=bool)
    for group in groups:
        kept_apart = group if 2 * group.sum() <= len(group) else ~group
        ideal[np.ix_(kept_apart, kept_apart)] = False
    return ideal


def _lowest_identifier(graph: Flags, counts: list[Count]) -> Ints:
    """The identifier lists the top members, then their opponents in the same order."""
    numbers = np.arange(len(graph))
    top = numbers < len(graph) // 2
    if not counts and (pairs := _first_opponents(graph, top)) is not None:
        return pairs
    is_bottom = (numbers[:, None] > numbers).astype(np.int64)
    mate = best_matching(graph, counts, Choices(numbers.tolist(), is_bottom))
    assert mate is not None
    top = numbers < mate
    downwards = np.triu(graph & top[:, None] & ~top)
    if not counts and (pairs := _first_opponents(downwards, top)) is not None:
        return pairs
    by_number = Choices(numbers[top].tolist(), np.broadcast_to(numbers, graph.shape))
    mate = best_matching(downwards | downwards.T, counts, by_number)
    assert mate is not None
    return np.column_stack([numbers[top], mate[top]])


def _first_opponents(graph: Flags, top: Flags) -> Ints | None:
    tops, bottoms = np.flatnonzero(top), np.flatnonzero(~top)
    columns = first_assignment(graph[tops][:, bottoms])
    return None if columns is None else np.column_stack([tops, bottoms[columns]])
