"""One event, paired by the real pipeline from its first round to its last, and its measures."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pairwright.model.document import MAX_ROUNDS, Round, Tournament
from pairwright.model.document.own_rules import OwnRule
from pairwright.model.history import History, Ints, history_of
from pairwright.model.standings.lists import tiebreak_list
from pairwright.model.standings.ranking import rank
from pairwright.solver.analysis.figures import even_games, round_figures
from pairwright.solver.analysis.simulation.results import Luck
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.pipeline.answer import posted_byes
from pairwright.solver.pipeline.pairing import pair_round
from pairwright.solver.rules.formula import Formula
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import Seating, seating_of
from pairwright.solver.systems.fixed_schedule import ScheduleComplete
from pairwright.solver.systems.procedure import Search
from pairwright.solver.systems.registry import model_of, position_in, procedure_of


@dataclass(frozen=True)
class Played:
    measures: dict[str, float]
    rounds: int
    is_dead_end: bool
    """Whether the round after those had no legal pairing. The event then ends where it stands."""


def play(tournament: Tournament, luck: Luck, rules: Mapping[str, OwnRule]) -> Played:
    tournament = tournament.model_copy(update={"lot_seed": luck.lot_seed})
    history = history_of(tournament)
    ratings = _in_order(history, luck.ratings())
    sums: Counter[str] = Counter()
    values: dict[str, list[float]] = {name: [] for name in rules}
    is_dead_end = False
    while history.rounds < (tournament.total_rounds or MAX_ROUNDS):
        try:
            position = position_in(history)
            seating, round = _next_round(position, luck)
        except ScheduleComplete:
            break
        except NoLegalPairing:
            is_dead_end = True
            break
        tournament = tournament.model_copy(update={"rounds": [*tournament.rounds, round]})
        history = history_of(tournament)
        sums.update(
            round_figures(position, seating.games, even_games(round)), games=len(round.games)
        )
        for name, rule in rules.items():
            values[name] += _values(rule, position, seating)
    count = max(sums["games"], 1)
    measures = _of_standings(history, _in_order(history, luck.strengths()))
    measures |= {name: sums[name] / count for name in ("score_gap", "floats")}
    measures["colour_faults"] = sums["colour_faults"] / (2 * count)
    gaps = np.abs(ratings - ratings[history.opponent])[history.played]
    measures["rating_gap"] = float(gaps.mean()) if gaps.size else 0
    measures["dead_end"] = is_dead_end
    for name, own in values.items():
        measures[name] = max(own, default=0) if rules[name].kind == "minimise_worst" else sum(own)
    return Played(measures, history.rounds, is_dead_end)


def _next_round(position: Position, luck: Luck) -> tuple[Seating, Round]:
    """With its results. Bare pairs need no tables or warnings, which take a fifth of the time."""
    event, model = position.tournament, model_of(position)
    if event.teams or event.game_info.has_handicaps or event.pairing.look_ahead:
        pairing = pair_round(model, Search())
        games = luck.played(pairing.games, position.round, event.system_info.is_knockout)
        round = Round(games=games, byes=pairing.byes)
        return seating_of(position, round), round
    seating = procedure_of(model).seating(Search())
    ids = position.history.ids(seating.games.ravel().tolist())
    pairs = zip(ids[::2], ids[1::2], strict=True)
    games = luck.games(pairs, position.round, event.system_info.is_knockout)
    return seating, Round(games=games, byes=posted_byes(position, seating))


def _values(rule: OwnRule, position: Position, seating: Seating) -> list[float]:
    """What the rule's expression gives for each game, or for the bye. A true test gives 1."""
    if not rule.covers(position.round):
        return []
    formula = Formula(position, rule, rule.kind)
    byes = np.array(seating.byes, dtype=np.int64)
    a, b = (byes, byes) if rule.kind.endswith("_bye") else seating.games.T
    formula.refuse_faults(a, b)
    unit = 1 if formula.expression.kind == "test" else formula.unit
    return [cost / unit for cost in formula.cost(a, b).tolist()]


def _in_order(history: History, by_id: Mapping[str, float]) -> NDArray[np.float64]:
    return np.array([by_id[entrant.id] for entrant in history.entrants], dtype=np.float64)


def _of_standings(history: History, strengths: NDArray[np.float64]) -> dict[str, float]:
    """By the event's own tie-breaks. A tie for first is one that only they can part."""
    ranking = rank(history, tiebreak_list(history.tournament))
    first = ranking.places == 1
    by_score = next(places for column, places in reversed(ranking.steps) if column is None)
    return {
        "kendall": kendall(-ranking.places, strengths),
        "strongest_wins": float(first[strengths.argmax()] / first.sum()),
        "tie_for_first": float((by_score == 1).sum() > 1),
    }


def kendall(first: Ints, second: NDArray[np.float64]) -> float:
    """Kendall's tau-b: 1 where two orders agree on every pair, and -1 where on none."""
    a, b = (np.sign(each[:, None] - each).astype(np.int8) for each in (first, second))
    pairs = np.count_nonzero(a) * np.count_nonzero(b)
    return float((a * b).sum(dtype=np.int64) / pairs**0.5) if pairs else 0
