"""How a round stands against par, as far as is known."""

from typing import Literal, NamedTuple

from trefoil.coach.knowledge import Knowledge, Reach
from trefoil.engine.game import Game
from trefoil.solver.outcome import Outcome, is_jammed, outcome


class Standing(NamedTuple):
    par: Reach | None = None
    reach: Reach | None = None
    round: Literal["open", "par", "short"] = "open"
    is_jammed: bool = False
    is_dead_end: bool = False  # no way on has been found, though one may exist
    outcome: Outcome = "playing"

    @property
    def is_par_proven(self) -> bool:
        return bool(self.par and self.par.exact)


def standing_of(game: Game, known: Knowledge, *, shows_par: bool, conceded: bool) -> Standing:
    """How the game stands now. `conceded` says that the player has stopped at this position."""
    position, start = game.position, game.round_start
    par, reach = known.reach(start), known.reach(position)
    no_gain = known.bounds(position)[1] == position.cards_home
    is_short = position.cards_home < known.bounds(start)[0]
    is_over = position.is_won or (no_gain and par is not None)
    # With par hidden the game is the classic one. A short round plays on until the draw is spent.
    ends = is_over and shows_par and not (is_short and position.can_draw)
    gave_up = conceded and not (reach and reach.line)
    return Standing(
        par,
        reach,
        "open" if not is_over else "short" if is_short else "par",
        is_jammed(position, cannot_gain=no_gain),
        bool(reach and not reach.line and not no_gain),
        outcome(position, cannot_gain=no_gain or gave_up, ends_with_no_gain=ends or gave_up),
    )
