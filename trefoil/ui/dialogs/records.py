"""Dialogs about past games: the statistics and the daily deals."""

from collections.abc import Callable
from datetime import date, timedelta

from trefoil.engine.variants import VARIANTS
from trefoil.store.results import Result, Tally
from trefoil.ui import words
from trefoil.ui.state import State
from trefoil.ui.view import Action, Block, Buttons, Figures, Text

_DAYS_A_PAGE = 12
_NOTHING = "–"


def _share(part: int, whole: int) -> str:
    return f"{part:,} ({part / whole:.0%})" if whole else "0"


def _wins_in(round_number: int) -> Callable[[Tally], str]:
    return lambda tally: f"{tally.wins_in(round_number):,}"


_ROWS: dict[str, Callable[[Tally], str]] = {
    "Played": lambda t: f"{t.played:,}",
    "Won": lambda t: _share(t.won, t.played),
    "Without help": lambda t: f"{t.won_unaided:,}",
    "With help": lambda t: f"{t.won - t.won_unaided:,}",
    **{f"In round {number}": _wins_in(number) for number in range(1, 3 + 1)},
    "Rounds at par": lambda t: f"{t.rounds_at_par:,} of {t.rounds:,}",
    "Best time": lambda t: (
        _NOTHING if t.best_milliseconds is None else words.clock(t.best_milliseconds)
    ),
    "Fewest moves": lambda t: str(t.fewest_moves or _NOTHING),
}


def statistics(state: State) -> tuple[str, list[Block]]:
    profile = state.session.profile
    game = state.dialog_argument or state.game.variant.id
    stats = profile.stats()
    under_way = [a.winnable for a in profile.under_way() if a.game == game]
    tallies = [
        stats.total(game, "winnable" if winnable else "any").plus(
            Tally(played=under_way.count(winnable))
        )
        for winnable in (True, False)
    ]
    both, streak = tallies[0].plus(tallies[1]), stats.streak(game)
    tabs = tuple(
        Action(each.name, "open", f"stats {each.id}", "chosen" if each.id == game else "")
        for each in VARIANTS.values()
    )
    rows = [(name, *map(figure, tallies)) for name, figure in _ROWS.items()]
    blocks: list[Block] = [
        Buttons(tabs, "tabs"),
        Text(f"Played {both.played:,}, won {both.won:,}", "lead"),
        Text(f"Current streak {streak.current:,}, best streak {streak.best:,}."),
        Figures((("Deals", "Winnable", "Any shuffle"), *rows)),
    ]
    if recent := tuple(_replay(result) for result in stats.recent if result.game == game):
        blocks += [Text("Recent deals", "heading"), Buttons(recent, "list")]
    return "Statistics", [*blocks, Buttons((Action("Reset statistics", "open", "reset"),))]


def _replay(result: Result) -> Action:
    argument = f"{result.game} {result.deal} {'winnable' if result.winnable else 'any'}"
    detail = "won" if result.won else f"{result.home} home"
    return Action(f"Replay #{result.deal}", "go-to", argument, detail=detail)


def daily(state: State) -> tuple[str, list[Block]]:
    profile, today = state.session.profile, state.today()
    stats = profile.stats()
    begun = {attempt.daily for attempt in profile.unfinished()}

    def play(day: date, label: str, style: str = "") -> Action:
        detail = "won" if day in stats.days_won else "begun" if day in begun else ""
        return Action(label, "daily", day.isoformat(), style, detail)

    shown = int(state.dialog_argument or _DAYS_A_PAGE)
    past = [today - timedelta(back) for back in range(1, shown + 1)]
    streak = words.count(stats.daily_streak(today), "day")
    return "Daily deal", [
        Text(f"One winnable Trefoil deal a day, the same for everyone. Your streak: {streak}."),
        Buttons((play(today, f"Play today, {words.day_name(today)}", "primary"),)),
        Text("Catch up", "heading"),
        Buttons(tuple(play(day, words.day_name(day)) for day in past), "days"),
        Buttons((Action("Earlier days", "open", f"daily {shown + _DAYS_A_PAGE}"),)),
    ]
