"""`dubov`: its absolute criteria, and what it needs to know before it can pair."""

from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import UP, Position
from pairwright.solver.rules.rule import those
from pairwright.solver.systems.dubov.procedure import Dubov, dubov_preferences, most_upfloats
from pairwright.solver.systems.fide.colours import allocate_colours
from pairwright.solver.systems.fide.rules import basic_model, limit_colours
from pairwright.solver.systems.procedure import System

WILL_NEED_RATINGS = Phrase(
    "dubov-will-need-ratings",
    "The Dubov system needs a rating for everyone who has played. Before the next round, give a "
    "provisional one to {players} (article 1.1).",
)
NOBODY_RATED = Phrase(
    "dubov-nobody-rated",
    "Nobody has a rating, so the Dubov system takes all opponents to be equally strong.",
)
OPEN_ENDED = Phrase(
    "dubov-open-ended",
    "How often a player may float up depends on the number of rounds, which is not set. "
    "The limit was taken to be {count}.",
)


class NeedsRatings(Refusal):
    code = "dubov-needs-ratings"
    message = (
        "The Dubov system pairs by the ratings of earlier opponents. Give a provisional rating to "
        "{players} (article 1.1), then pair again."
    )


def _model(position: Position) -> RoundModel:
    model = basic_model(position)
    limit_colours(model)
    model.colours = _colours
    warnings = _check_ratings(position)
    most = most_upfloats(position)
    if not position.tournament.total_rounds and ((position.floats == UP).sum(axis=0) >= most).any():
        warnings.append(OPEN_ENDED(count=most))
    model.remarks.append(lambda seating: warnings)
    return model


def _colours(position: Position, pairs: Ints) -> Ints:
    return allocate_colours(position, dubov_preferences(position), pairs)


def _check_ratings(position: Position) -> list[Notice]:
    history = position.history
    unrated = [number for number, entrant in enumerate(history.entrants) if entrant.rating is None]
    if len(unrated) == len(history.entrants):
        return [NOBODY_RATED()]
    if have_played := [entrant for entrant in unrated if history.played[:, entrant].any()]:
        raise NeedsRatings(field="players", details=None, **those(position, have_played))
    playing = sorted(set(unrated) & set(position.present.tolist()))
    if playing and not position.is_last_round:
        return [WILL_NEED_RATINGS(**those(position, playing))]
    return []


SYSTEM = System(_model, Dubov)
