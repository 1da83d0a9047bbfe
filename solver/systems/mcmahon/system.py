"""`mcmahon`: chooses the event's preset, and advises on the starting scores."""

from dataclasses import replace

from pairwright.model.mcmahon import band_size, start, strengths, suggested_bar, top_group_sizes
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules
from pairwright.solver.system import Search, Solution, System
from pairwright.solver.systems.mcmahon.groups import pairing_totals
from pairwright.solver.systems.mcmahon.opengotha import OPENGOTHA
from pairwright.solver.systems.mcmahon.standard import STANDARD
from pairwright.solver.whole_round.system import WholeRound

NO_RANK = Phrase(
    "no-rank", "These have no rank, and start with the weakest until they get one: {players}."
)
BANDS_ASSUMED = Phrase(
    "seed-bands-assumed",
    "There are no ranks, so the seeds start in bands of {size}, a win apart. "
    "Set go.mcmahon.seed_bands for other bands, or go.mcmahon.pair_by to `wins` for a Swiss.",
)
NO_BAR = Phrase(
    "no-mcmahon-bar",
    "No bar is set, so only {count} start on the top score. "
    "For this field, set go.mcmahon.bar to {bar}.",
)


def preset_of(position: Position) -> WholeRound:
    return OPENGOTHA if position.tournament.go.preset == "opengotha" else STANDARD


def _solve(position: Position, rules: Rules, search: Search) -> Solution:
    solution = preset_of(position).solve(position, rules, search)
    return replace(solution, warnings=solution.warnings + _advice(position))


def _advice(position: Position) -> list[Notice]:
    """Starting scores cannot be mended later, so this comes with an entrant's first round."""
    tournament, history = position.tournament, position.history
    ranked, rules = strengths(tournament), tournament.go.mcmahon
    if rules.seed_bands or rules.pair_by == "wins":
        return []
    begun, sizes = start(history), top_group_sizes(tournament.total_rounds)
    if not ranked:
        is_banded = position.round == 1 and begun.has_bar
        return [BANDS_ASSUMED(size=band_size(tournament))] if is_banded else []
    notices = []
    newcomers = position.present[~history.took_part[:, position.present].any(axis=0)].tolist()
    if unranked := [e for e in newcomers if history.entrants[e].id not in ranked]:
        notices.append(NO_RANK(players=history.names(unranked), ids=history.ids(unranked)))
    on_top = int((begun.scores >= begun.bar).sum())
    if position.round == 1 and not begun.has_bar and on_top < sizes[0] <= sizes[-1] < len(ranked):
        notices.append(NO_BAR(count=on_top, bar=suggested_bar(tournament)))
    return notices


SYSTEM = System(
    rules=lambda position: preset_of(position).rules(position),
    solve=_solve,
    measure=lambda position, seating: preset_of(position).measure(position, seating),
    shortfall=lambda position, worse, better: preset_of(position).shortfall(
        position, worse, better
    ),
    totals=pairing_totals,
)
