"""The tie-breaks. Each is one function that enters itself in the catalogue.

FIDE's rules are silent on bonuses and penalties. As in gacrux, one changes a player's score and
their dummies, but not their PS, nor what their opponents get in BH and SB.

The known differences from gacrux 1.11.65 (`python -m benchmarks.standings --agreement`):

- AOB and SSSC rank on the exact value. gacrux rounds first.
- STD after 0-0 or ½-0 compares with the opponent's points. gacrux compares with a draw.
- BC needs equal game points. gacrux does not check that.
- EDEBT and its kin count the boards of the whole event. gacrux counts the two teams' match.
- WIN:GP and WON:GP count matches. gacrux counts boards.
- In a round robin a forfeit win counts in WON, BPG and BWG, and under the rules of 2024 a forfeit
  is a game for the rating tie-breaks. gacrux leaves both out.
- KS takes as its maximum what could be scored so far. gacrux takes off a rest round from the start.

From OpenGotha 3.51: SOSM-1 after two rounds is the larger term, where OpenGotha gives 0.
"""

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
