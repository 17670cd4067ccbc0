"""Par, and the deals that par wins. Budgets count positions, so every answer is repeatable."""

from trefoil.solver.choice import ceiling, search_par, solver_for
from trefoil.solver.searches import Search, Solution, finish
from trefoil.solver.winnable import (
    WinningRedeals,
    search_daily,
    search_next_winnable,
    search_par_always_wins,
    search_par_can_win,
    search_winnable,
)

__all__ = [
    "Search",
    "Solution",
    "WinningRedeals",
    "ceiling",
    "finish",
    "search_daily",
    "search_next_winnable",
    "search_par",
    "search_par_always_wins",
    "search_par_can_win",
    "search_winnable",
    "solver_for",
]
