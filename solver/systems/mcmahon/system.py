"""`mcmahon`: chooses the event's preset, and advises on the starting scores."""

from pairwright.model.mcmahon import band_size, start, strengths, suggested_bar, top_group_sizes
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.systems.mcmahon import opengotha, standard
from pairwright.solver.systems.mcmahon.groups import pairing_totals
from pairwright.solver.systems.optimum import Optimum
from pairwright.solver.systems.procedure import System

NO_RANK = Phrase(
    "no-rank", "These have no rank, and start with the weakest until they get one: {players}."
)
BANDS_ASSUMED = Phrase(
    "seed-bands-assumed",
    "There are no ranks, so the seeds start in bands of {size}, a win apart. "
    "In the McMahon settings, choose other bands, or pair by wins for a Swiss.",
)
NO_BAR = Phrase(
    "no-mcmahon-bar",
    "No bar is set, so only {count} start on the top score. "
    "For this field, set the McMahon bar to {bar}.",
)


def round_model(position: Position) -> RoundModel:
    preset = opengotha if position.tournament.go.preset == "opengotha" else standard
    model: RoundModel = preset.round_model(position)
    model.remarks.append(lambda seating: _advice(position))
    return model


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


SYSTEM = System(round_model, Optimum, pairing_totals)
