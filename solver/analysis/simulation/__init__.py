"""Plays many events under each candidate, with the same luck for all, and sums them up."""
