"""Entries before the first round: rating lists, the sign-up sheet and sections' limits."""
