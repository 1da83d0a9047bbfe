"""To be removed once the last pages import `say` themselves."""

from pairwright.exports.languages import say as said

__all__ = ["said"]
