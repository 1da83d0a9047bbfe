"""FIDE's Burstein system (C.04.4.2, in force from 1 February 2026)."""
