"""Pairing systems, their engines, the checker and analysis."""

from importlib import import_module
from typing import TYPE_CHECKING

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
    "measures",
    "pair",
    "repair",
]

if TYPE_CHECKING:
    from pairwright.model.analysis import Candidate, Comparison, Explanation, Repair
    from pairwright.model.verdicts import Check
    from pairwright.solver.analysis.compare import compare
    from pairwright.solver.analysis.explain import explain
    from pairwright.solver.analysis.export import export_model
    from pairwright.solver.analysis.pairing import check, measures, pair
    from pairwright.solver.analysis.repair import repair
    from pairwright.solver.errors import NoLegalPairing, OutOfTime
else:
    # Imported on first use, so that nothing waits for what it does not need.
    _MODULES = {
        **dict.fromkeys(("Candidate", "Comparison", "Explanation", "Repair"), "model.analysis"),
        **dict.fromkeys(("NoLegalPairing", "OutOfTime"), "solver.errors"),
        **dict.fromkeys(("check", "measures", "pair"), "solver.analysis.pairing"),
        "Check": "model.verdicts",
        "compare": "solver.analysis.compare",
        "explain": "solver.analysis.explain",
        "export_model": "solver.analysis.export",
        "repair": "solver.analysis.repair",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"pairwright.{_MODULES[name]}"), name)
