"""Par, and the deals that par wins. Budgets count positions, so every answer is repeatable."""

from trefoil.solver.choice import ceiling, search_par, solver_for
from trefoil.solver.searches import Search, Solution, finish

__all__ = ["Search", "Solution", "ceiling", "finish", "search_par", "solver_for"]
