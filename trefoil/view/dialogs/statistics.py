"""The Statistics dialog: totals, pictures, figures, and then the recent games."""

from trefoil.app.dialogs import Figures
from trefoil.app.intents import ChooseDay, GoTo, ReviewPast, Show, Statistics
from trefoil.app.snapshot import Snapshot
from trefoil.engine.variants import VARIANTS, Variant
from trefoil.store.accuracy import Accuracy
from trefoil.store.results import Result, Tally, kind_of
from trefoil.store.saves import Save
from trefoil.store.settings import KINDS
from trefoil.text.words import Words
from trefoil.view import charts
from trefoil.view.nodes import Content, Node, button, buttons, figures, heading, node, text, toggle
from trefoil.view.status import duration

_NOTHING = "–"
_PUZZLES_CHARTED = 50


def statistics(snapshot: Snapshot, done: Figures, words: Words) -> Content:
    variant, stats, game = done.variant, done.stats, done.variant.id
    begun = [kind_of(e.winnable, e.level) for e in done.under_way if e.variant_id == game]
    tallies = {e: stats.total(game, e).plus(Tally(played=begun.count(e))) for e in KINDS}
    tallies = {kind: tally for kind, tally in tallies.items() if tally.played}
    total, recent = stats.total(game), stats.recent_of(game)[: charts.GAMES_CHARTED]
    played, has_coach = total.played + len(begun), snapshot.settings.has_coach
    share = f" ({words.name(total.won / played)})" if played else ""
    if tallies and not has_coach:
        tallies = {"": total.plus(Tally(played=len(begun)))}
    blocks = [
        _tabs(done, variant, snapshot.own.variant, words),
        text(words("stats.total", played=played, won=total.won) + share, "lead"),
        text(words("stats.streak", **stats.streak(game)._asdict())),
        _wins(tallies, words) if len(tallies) > 1 else None,
        _accuracy(recent, done.past_games, words) if has_coach else None,
        _rating(done.ratings, done.puzzles_solved, words),
    ]
    kinds, width = [*tallies], 2 if len(tallies) == 4 else 3  # as many as fit a phone
    for some in (kinds[at : at + width] for at in range(0, len(kinds), width)):
        names = [words(f"level.{kind}" if kind else f"game.{game}") for kind in some]
        columns = [_figures(tallies[kind], variant, has_coach, words) for kind in some]
        rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
        blocks.append(figures(", ".join(names), [[words("stats.deals"), *names], *rows]))
    if recent:
        listed = (_past_game(each, done.past_games.get(each.id), words) for each in recent)
        blocks += [heading(words("stats.recent")), buttons(listed, "list")]
    if stats.total().played:
        blocks.append(buttons([button(words("stats.reset"), Show("reset"))]))
    return words("menu.statistics"), blocks


def _tabs(done: Figures, shown: Variant, own: Variant, words: Words) -> Node | None:
    """A tab for each game that has been played, if there is a choice."""
    played = {shown.id, own.id, *(save.variant_id for save in done.under_way)}
    tabs = [
        toggle(words(f"game.{id_}"), Show(Statistics(each)), each == shown)
        for id_, each in VARIANTS.items()
        if id_ in played or done.stats.total(id_).played
    ]
    return buttons(tabs, "tabs") if tabs[1:] else None


def _picture(title: str, figure: str, *parts: Node) -> Node:
    return node("section", node("h3", title, " ", node("b", figure)), *parts, class_="picture")


def _rating(ratings: list[int], solved: int, words: Words) -> Node | None:
    shown = ratings[-_PUZZLES_CHARTED - 1 :]
    if not (solved or shown[1:]):
        return None
    caption = words("stats.rating-key", solved=solved, best=str(max(ratings)))
    chart = charts.of_rating(shown, f"{words('stats.rating')} {', '.join(map(str, shown[-10:]))}")
    return _picture(words("stats.rating"), str(ratings[-1]), chart, text(caption, "quiet"))


def _accuracy(recent: list[Result], saves: dict[str, Save], words: Words) -> Node | None:
    kept = [(Accuracy.of(saves[e.id].traps), e.won) for e in reversed(recent) if e.id in saves]
    games = [(accuracy, is_won) for accuracy, is_won in kept if accuracy.met]
    if not games:
        return None
    avoided, met = sum(each.avoided for each, _ in games), sum(each.met for each, _ in games)
    shares = ", ".join(words.name(each.avoided / each.met) for each, _ in games)
    title, key = words("stats.accuracy"), text(words("stats.trend-key"), "quiet")
    chart = charts.of_accuracy(games, f"{title} {shares}")
    return _picture(title, words.name(avoided / met), chart, key)


def _wins(tallies: dict[str, Tally], words: Words) -> Node:
    bars = []
    for kind, tally in tallies.items():
        bar = node("progress", value=str(tally.won), max=str(tally.played))
        part = node("span", words("stats.part", part=tally.won, whole=tally.played))
        bars.append(node("label", node("span", words(f"level.{kind}")), bar, part))
    return _picture(words("stats.by-level"), "", node("div", *bars, class_="bars"))


def _figures(tally: Tally, variant: Variant, has_coach: bool, words: Words) -> dict[str, str]:
    """A column of figures, by the names of their rows."""
    rounds = range(1, variant.rounds + 1) if variant.rounds > 1 else ()
    at_par = tally.rounds_at_par / tally.rounds if tally.rounds else _NOTHING
    time = _NOTHING if tally.best_milliseconds is None else duration(tally.best_milliseconds)
    column = {
        words("stats.played"): tally.played,
        words("stats.won"): tally.won,
        words("stats.unaided"): tally.won_unaided,
        words("stats.helped"): tally.won - tally.won_unaided,
        **{words("stats.in-round", number=each): tally.wins_in(each) for each in rounds},
        **({words("stats.at-par"): at_par} if rounds and has_coach else {}),
        words("stats.best-time"): time,
        words("stats.fewest-moves"): tally.fewest_moves or _NOTHING,
    }
    return {name: words.name(figure) for name, figure in column.items()}


def _past_game(result: Result, save: Save | None, words: Words) -> Node:
    """A button that opens a game's review, or deals it again if its moves are no longer kept."""
    name = words("title.number", number=str(result.deal))
    name = words("title.daily-of", day=result.daily) if result.daily else name
    detail = words("stats.was-won") if result.won else words("status.home", home=result.home)
    if save:
        return button(name, ReviewPast(save), detail=detail)
    again = GoTo(VARIANTS[result.variant_id], result.deal, result.winnable)
    label = words("stats.replay", game=name)
    return button(label, ChooseDay(result.daily) if result.daily else again, detail=detail)
