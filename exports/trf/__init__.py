"""FIDE's tournament report file: TRF06, TRF16, TRF-2026 and the engines' extensions."""
