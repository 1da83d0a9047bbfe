"""Pairing systems, their back ends, the checker and analysis."""

from pairwright.solver.checker import Check, check
from pairwright.solver.errors import NoLegalPairing, OutOfTime
from pairwright.solver.pipeline import pair

__all__ = ["Check", "NoLegalPairing", "OutOfTime", "check", "pair"]
