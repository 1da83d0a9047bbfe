"""What an event does to its players' ratings, game by game and in total."""

from pairwright.model.rating_changes.report import rating_changes
from pairwright.model.rating_changes.tables import RatingChange, RatingChanges

__all__ = ["RatingChange", "RatingChanges", "rating_changes"]
