"""Tells an app of what has happened, at an address that the operator has set."""
