"""Title norms under FIDE's Title Regulations (B.01 of 1 January 2024)."""

from pairwright.model.norms.report import norms
from pairwright.model.norms.tables import Norm, Norms, PlayerNorms

__all__ = ["Norm", "Norms", "PlayerNorms", "norms"]
