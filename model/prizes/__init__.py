"""Who wins which prize, and why."""

from pairwright.model.prizes.report import prizes
from pairwright.model.prizes.tables import Award, Prizes

__all__ = ["Award", "Prizes", "prizes"]
