"""Pairing systems, their back ends, the checker and analysis."""

from pairwright.solver.errors import NoLegalPairing, OutOfTime
from pairwright.solver.pipeline import pair

__all__ = ["NoLegalPairing", "OutOfTime", "pair"]
