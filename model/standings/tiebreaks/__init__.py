"""The tie-breaks. Each is one function that enters itself in the catalogue."""

from pairwright.model.standings.tiebreaks import (  # noqa: F401
    encounters,
    go,
    opponents,
    own_results,
    ratings,
    scores,
    teams,
    win_rates,
)
