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
    variant, level = snapshot.own.variant, snapshot.settings.level
    waiting = stored.mistakes

    def item(picture: str, label: str, intent: Intent, detail: str = "") -> Node:
        words_on_it = node("span", label, detail and " ", detail and node("small", detail))
        plain = node("button", icon(f"icon-{picture}"), words_on_it, type="button")
        return plain._replace(intent=intent)

    rating = words("menu.rating", rating=str(snapshot.rating))
    mistakes = words("menu.waiting", count=waiting) if waiting else words("menu.none-waiting")
    leading = [
        item("daily", words("title.daily"), Show(Calendar()), _daily_state(stored.daily, words)),
        item("puzzle", words("menu.puzzles"), "puzzle", rating),
        item("mistake", words("menu.mistakes"), Show("mistakes"), mistakes),
    ]
    groups = {
        "menu.this-game": [
            item("hint", words("button.find-better"), "find-better"),
            item("review", words("button.review"), "review"),
            item("undo", words("menu.restart"), "restart"),
            item("share", words("menu.share"), Show("share")),
        ],
        "menu.play": [
            item("games", words("menu.games"), Show("games")),
            item("level", words("menu.levels"), Show("levels"), words(f"level.{level}")),
            item("number", words("menu.goto"), Show("goto")),
            item("lessons", words("learn.lessons"), Show("learn")),
        ],
        "menu.more": [
            item("summary", words("menu.statistics"), Show(Statistics(variant))),
            item("settings", words("menu.settings"), Show("settings")),
            item("help", words("menu.rules"), Show("rules")),
            item("menu", words("menu.moves"), Show("moves")),
        ],
    }
    kept = [_resume(save, words) for save in stored.kept[:_KEPT_IN_MENU]]
    if len(stored.kept) > _KEPT_IN_MENU:
        kept[-1] = button(words("menu.all-kept", count=len(stored.kept)), Show("kept"))
    update = button(words("menu.update"), "update", "primary")
    return words("page.menu"), [
        buttons([update]) if snapshot.environment.is_update_ready else None,
        buttons(leading, "tiles"),
        buttons(kept, "list") if kept else None,
        *(
            node("div", *group, class_="buttons grid", role="group", aria_label=words(key))
            for key, group in groups.items()
        ),
        button(words("menu.report"), "report", "link"),
    ]


def _daily_state(daily: Daily, words: Words) -> str:
    if daily.today in daily.stats.days:
        streak = daily.streak
        return words("win.daily-streak", count=streak) if streak > 1 else words("daily.won")
    if daily.save and daily.save.is_unfinished:
        return words("summary.in-play")
    return words("daily.played" if daily.is_played else "daily.not-played")


def kept(saves: list[Save], words: Words) -> Content:
    return words("menu.kept"), [buttons((_resume(save, words) for save in saves), "list")]


def _resume(save: Save, words: Words) -> Node:
    label = words("menu.resume", game=title_of(save))
    return button(label, Resume(save.id), detail=words("status.home", home=save.home))


def legal_moves(snapshot: Snapshot, words: Words) -> Content:
    position = snapshot.table.game.position
    moves = [move for move in position.legal_moves() if move.onto != UP and not position.is_won]
    listed = [_move(snapshot, move, words) for move in moves]
    if position.redeals_left and not position.is_won:
        listed.append(
            button(
                words("button.redeal"),
                "stock",
                detail=words("stock.left", count=position.redeals_left),
            )
        )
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
    return button(
        words.name(describe(snapshot.table.game.position, move)).removesuffix("."), Play(move)
    )


def share(snapshot: Snapshot, words: Words) -> Content:
    game, own = snapshot.table.game, snapshot.own
    what = "share.deal" if game.deal else "share.layout"
    listed = [button(words(what), "share-deal", detail=words("share.from-start"))]
    played = game.moves_before(game.cursor)
    fits = position_link(game, snapshot.environment.address)
    if played and fits:
        detail = words("share.with-moves", count=played)
        listed.append(button(words("share.position"), "share-position", detail=detail))
    if snapshot.played.mode == "game" and (
        own.is_own_win or snapshot.played.standing.outcome == "lost"
    ):
        listed.append(
            button(words("share.result"), "share-result", detail=words("share.no-spoilers"))
        )
    copy = Copy("share-position" if played and fits else "share-deal")
    listed.append(button(words("share.copy"), copy))
    return words("menu.share"), [
        None if fits else text(words("share.too-long")),
        buttons(listed, "list"),
    ]
