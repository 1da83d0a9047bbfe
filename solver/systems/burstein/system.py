"""`burstein`: the Dutch system for the seeding rounds, and then its own."""

from collections.abc import Iterator

from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.systems.burstein.procedure import Burstein, burstein_preferences
from pairwright.solver.systems.dutch.procedure import Dutch
from pairwright.solver.systems.fide.colours import allocate_colours
from pairwright.solver.systems.fide.procedure import PairedRound
from pairwright.solver.systems.fide.rules import basic_model, limit_colours
from pairwright.solver.systems.procedure import Procedure, System

_MOST_SEEDING_ROUNDS = 4

IS_SEEDING_ROUND = Phrase(
    "burstein-seeding-round",
    "The Burstein system starts with seeding rounds, here {count}. They follow the Dutch system, "
    "to which the articles named belong.",
)
OPEN_ENDED = Phrase(
    "burstein-open-ended",
    "The number of seeding rounds depends on the number of rounds, which is not set. It was taken "
    "to be 4, as in an event of 8 rounds or more.",
)


def _seeding_rounds(position: Position) -> int:
    """Article 1.6."""
    total = position.tournament.total_rounds
    return min(total // 2, _MOST_SEEDING_ROUNDS) if total else _MOST_SEEDING_ROUNDS


class _SeedingRound(Dutch):
    def notes(self, round: PairedRound) -> Iterator[tuple[int, Notice]]:
        note = IS_SEEDING_ROUND(count=_seeding_rounds(self.position))
        return ((player, note) for player in range(self.field.bye))


def _model(position: Position) -> RoundModel:
    """A seeding round is never the last, so it has no topscorers either."""
    model = basic_model(position)
    limit_colours(model)
    if position.round > _seeding_rounds(position):
        model.colours = _colours
    elif position.round > 1 and not position.tournament.total_rounds:
        model.remarks.append(lambda seating: [OPEN_ENDED()])
    return model


def _colours(position: Position, pairs: Ints) -> Ints:
    return allocate_colours(position, burstein_preferences(position), pairs)


def _procedure(model: RoundModel) -> Procedure:
    is_seeding = model.position.round <= _seeding_rounds(model.position)
    return _SeedingRound(model) if is_seeding else Burstein(model)


SYSTEM = System(_model, _procedure)
