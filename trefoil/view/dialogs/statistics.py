"""The Statistics dialog."""

from collections.abc import Callable

from trefoil.app.intents import GoTo, Show, Statistics
from trefoil.app.snapshot import Snapshot
from trefoil.engine.variants import VARIANTS, Variant
from trefoil.store.results import Result, Tally, kind_of
from trefoil.store.settings import KINDS
from trefoil.text.words import Words
from trefoil.view import charts
from trefoil.view.nodes import Content, Node, button, buttons, figures, heading, text, toggle
from trefoil.view.status import duration

_NOTHING = "–"
_RECENT = 20


def statistics(snapshot: Snapshot, variant: Variant, words: Words) -> Content:
    assert snapshot.achievements
    stats, game = snapshot.achievements.stats, variant.id
    begun = [
        kind_of(each.winnable, each.level)
        for each in snapshot.achievements.under_way
        if each.variant_id == game
    ]
    tallies = {
        kind: stats.total(game, kind).plus(Tally(played=begun.count(kind))) for kind in KINDS
    }
    tallies = {kind: tally for kind, tally in tallies.items() if tally.played}
    total, streak = stats.total(game), stats.streak(game)
    recent = [result for result in stats.recent if result.variant_id == game][:_RECENT]
    tabs = (
        toggle(words(f"game.{id_}"), Show(Statistics(each)), each == variant)
        for id_, each in VARIANTS.items()
    )
    blocks = [
        buttons(tabs, "tabs"),
        *_trend(recent, variant, words),
        text(words("stats.total", played=total.played + len(begun), won=total.won), "lead"),
        text(words("stats.streak", current=streak.current, best=streak.best)),
    ]
    if tallies:
        rows = [[words("stats.deals"), *(words(f"level.{kind}") for kind in tallies)]]
        rows += (
            [name, *map(figure, tallies.values())] for name, figure in _rows(variant, words).items()
        )
        blocks.append(figures(words("menu.statistics"), rows))
    if recent:
        blocks += [
            heading(words("stats.recent")),
            buttons((_replay(each, words) for each in recent), "list"),
        ]
    return words("menu.statistics"), [
        *blocks,
        buttons([button(words("stats.reset"), Show("reset"))]),
    ]


def _trend(recent: list[Result], variant: Variant, words: Words) -> list[Node]:
    results = [result for result in reversed(recent) if result.rounds]
    if not results:
        return []
    single = "-single" if variant.rounds == 1 else ""
    made, rounds = sum(each.rounds_at_par for each in results), sum(each.rounds for each in results)
    caption = words(f"stats.trend{single}", made=made, count=rounds)
    return [
        charts.of_trend(results, caption),
        text(f"{caption} {words('stats.trend-key')}", "quiet"),
    ]


def _rows(variant: Variant, words: Words) -> dict[str, Callable[[Tally], str]]:
    number = words.name

    def wins_in(round_number: int) -> Callable[[Tally], str]:
        return lambda tally: number(tally.wins_in(round_number))

    rounds = range(1, variant.rounds + 1) if variant.rounds > 1 else ()
    return {
        words("stats.played"): lambda t: number(t.played),
        words("stats.won"): lambda t: f"{number(t.won)} ({number(t.won / t.played)})",
        words("stats.unaided"): lambda t: number(t.won_unaided),
        words("stats.helped"): lambda t: number(t.won - t.won_unaided),
        **{words("stats.in-round", number=each): wins_in(each) for each in rounds},
        words("stats.at-par" if rounds else "stats.at-par-single"): lambda t: words(
            "stats.part", part=t.rounds_at_par, whole=t.rounds
        ),
        words("stats.best-time"): lambda t: (
            _NOTHING if t.best_milliseconds is None else duration(t.best_milliseconds)
        ),
        words("stats.fewest-moves"): lambda t: number(t.fewest_moves or _NOTHING),
    }


def _replay(result: Result, words: Words) -> Node:
    again = GoTo(VARIANTS[result.variant_id], result.deal, result.winnable)
    detail = words("stats.was-won") if result.won else words("status.home", home=result.home)
    return button(words("stats.replay", number=str(result.deal)), again, detail=detail)
