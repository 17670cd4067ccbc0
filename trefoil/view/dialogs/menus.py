"""Dialogs that list things to do."""

from trefoil.app import piles
from trefoil.app.dialogs import Daily, Menu
from trefoil.app.intents import Calendar, Copy, Intent, Play, Resume, Show, Statistics
from trefoil.app.response import title_of
from trefoil.app.snapshot import Snapshot
from trefoil.engine.moves import UP, Move
from trefoil.store.saves import Save
from trefoil.text.words import Words
from trefoil.view.nodes import Content, Node, button, buttons, heading, icon, node, text
from trefoil.view.remarks import describe
from trefoil.view.requests import position_link

_KEPT_IN_MENU = 2


def menu(snapshot: Snapshot, stored: Menu, words: Words) -> Content:
    played, variant = snapshot.played, snapshot.own.variant

    def item(picture: str, key: str, intent: Intent, detail: str = "") -> Node:
        words_on_it = node("span", words(key), detail and " ", detail and node("small", detail))
        plain = node("button", icon(f"icon-{picture}"), words_on_it, type="button")
        return plain._replace(intent=intent)

    rating = words("menu.rating", rating=str(snapshot.rating)) * stored.has_rating
    waiting = words("menu.waiting", count=stored.mistakes)
    rules = item("help", "menu.rules", Show("rules"))
    has_won = stored.daily.stats.total().won
    tiles = [
        None if has_won else rules,
        item("daily", "title.daily", Show(Calendar()), _daily_state(stored.daily, words)),
        item("puzzle", "menu.puzzles", "puzzle", rating),
        item("mistake", "menu.mistakes", Show("mistakes"), waiting) if stored.mistakes else None,
    ]
    after_a_move = [
        item("hint", "button.find-better", "find-better"),
        item("review", "button.review", "review"),
        item("undo", "menu.restart", "restart"),
    ]
    games = f"{words('menu.levels')}, {words('goto.label')}"
    entries = [
        *(after_a_move if played.game.cursor and not played.is_untouched else ()),
        item("games", "menu.games", Show("games"), games),
        item("share", "menu.share", Show("share")),
        item("summary", "menu.statistics", Show(Statistics(variant))),
        item("settings", "menu.settings", Show("settings")),
        rules if has_won else None,
        None if snapshot.table.game.position.is_won else item("menu", "menu.moves", Show("moves")),
    ]
    kept = [_resume(save, words) for save in stored.kept[:_KEPT_IN_MENU]]
    if len(stored.kept) > _KEPT_IN_MENU:
        kept[-1] = button(words("menu.all-kept", count=len(stored.kept)), Show("kept"))
    update = button(words("menu.update"), "update", "primary")
    return words("page.menu"), [
        buttons([update]) if snapshot.environment.is_update_ready else None,
        buttons(tiles, "tiles"),
        buttons(kept, "list") if kept else None,
        buttons(entries, "grid"),
    ]


def _daily_state(daily: Daily, words: Words) -> str:
    if daily.today in daily.stats.days:
        streak = daily.streak
        return words("win.daily-streak", count=streak) if streak > 1 else words("daily.won")
    if daily.save and daily.save.is_unfinished:
        return words("summary.in-play")
    return words("daily.played" if daily.is_played else "daily.not-played")


def kept(snapshot: Snapshot, stored: Menu, words: Words) -> Content:
    return words("menu.kept"), [buttons((_resume(save, words) for save in stored.kept), "list")]


def _resume(save: Save, words: Words) -> Node:
    label = words("menu.resume", game=title_of(save))
    return button(label, Resume(save.id), detail=words("status.home", home=save.home))


def legal_moves(snapshot: Snapshot, words: Words) -> Content:
    position = snapshot.table.game.position
    moves = [move for move in position.legal_moves() if move.onto != UP and not position.is_won]
    moves = [*{(move.card, move.host, move.onto is None): move for move in moves}.values()]
    listed = [_move(snapshot, move, words) for move in moves]  # one empty fan is as good as another
    if position.redeals_left and not position.is_won:
        left = words("stock.left", count=position.redeals_left)
        listed.append(button(words("button.redeal"), "stock", detail=left))
    title = words("moves.title", count=len(moves)) if moves else words("moves.none")
    blocks = [buttons(listed, "list")]
    if draws := [_move(snapshot, move, words) for move in position.draws()]:
        blocks += [heading(words("stock.draw")), buttons(draws, "list")]
    return title, blocks


def draws(snapshot: Snapshot, pile: str, words: Words) -> Content:
    covered = piles.contents(snapshot.table.game.position)[pile][:-1]
    listed = (_move(snapshot, Move(card, UP), words) for card in reversed(covered))
    return words("draw.title"), [buttons(listed, "list")]


def _move(snapshot: Snapshot, move: Move, words: Words) -> Node:
    """A move's button. It leaves out an empty fan's number, which the table does not show."""
    said = words.name(describe(snapshot.table.game.position, move)).removesuffix(".")
    return button(said.rstrip("0123456789 ") if isinstance(move.onto, int) else said, Play(move))


def share(snapshot: Snapshot, words: Words) -> Content:
    game, own = snapshot.table.game, snapshot.own
    what = "share.deal" if game.deal else "share.layout"
    listed = [button(words(what), "share-deal", detail=words("share.from-start"))]
    played = game.moves_before(game.cursor)
    fits = position_link(game, snapshot.environment.address)
    if played and fits:
        detail = words("share.with-moves", count=played)
        listed.append(button(words("share.position"), "share-position", detail=detail))
    is_over = own.is_own_win or snapshot.played.standing.outcome == "lost"
    if snapshot.played.mode == "game" and is_over:
        detail = words("share.no-spoilers")
        listed.append(button(words("share.result"), "share-result", detail=detail))
    copy = Copy("share-position" if played and fits else "share-deal")
    listed.append(button(words("share.copy"), copy))
    note = None if fits else text(words("share.too-long"))
    return words("menu.share"), [note, buttons(listed, "list")]
