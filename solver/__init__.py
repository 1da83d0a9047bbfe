"""Pairing systems, their back ends, the checker and analysis."""

from importlib import import_module
from typing import TYPE_CHECKING

from pairwright.solver.checker import Check, check
from pairwright.solver.errors import NoLegalPairing, OutOfTime
from pairwright.solver.pipeline import pair

__all__ = [
    "Candidate",
    "Check",
    "Comparison",
    "Explanation",
    "NoLegalPairing",
    "OutOfTime",
    "Repair",
    "check",
    "compare",
    "explain",
    "export_model",
    "pair",
    "repair",
]

if TYPE_CHECKING:
    from pairwright.model.analysis import Candidate, Comparison, Explanation, Repair
    from pairwright.solver.analysis.compare import compare
    from pairwright.solver.analysis.explain import explain
    from pairwright.solver.analysis.repair import repair
    from pairwright.solver.whole_round.export import export_model
else:
    # Imported on first use, so that pairing a round does not wait for them.
    _MODULES = {
        "Candidate": "model.analysis",
        "Comparison": "model.analysis",
        "Explanation": "model.analysis",
        "Repair": "model.analysis",
        "compare": "solver.analysis.compare",
        "explain": "solver.analysis.explain",
        "export_model": "solver.whole_round.export",
        "repair": "solver.analysis.repair",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"pairwright.{_MODULES[name]}"), name)
