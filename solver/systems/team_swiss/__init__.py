"""FIDE's Swiss system for teams (C.04.6, in force from 1 February 2026)."""
