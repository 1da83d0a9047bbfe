"""Plain arithmetic on ratings and ranks: Elo, the EGF's GoR and Go ranks."""
