"""FIDE's Dutch system as it stood from July 2017 to January 2026 (C.04.3)."""
