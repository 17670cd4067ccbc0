"""Dialogs that list things to do."""

from trefoil.app import piles
from trefoil.app.intents import Calendar, Play, Resume, Show, Statistics
from trefoil.app.response import title_of
from trefoil.app.snapshot import Snapshot
from trefoil.engine.moves import UP, Move
from trefoil.store.saves import Save
from trefoil.text.words import Words
from trefoil.view.nodes import Content, Node, button, buttons, heading, node, text
from trefoil.view.remarks import describe
from trefoil.view.requests import position_link

_KEPT_IN_MENU = 2


def menu(snapshot: Snapshot, words: Words) -> Content:
    variant, level = snapshot.own.variant, snapshot.settings.level
    groups = {
        "menu.this-game": [
            button(words("button.find-better"), "find-better"),
            button(words("button.review"), "review"),
            button(words("menu.restart"), "restart"),
            button(words("menu.share"), Show("share")),
        ],
        "menu.play": [
            button(words("menu.games"), Show("games"), detail=words(f"game.{variant.id}")),
            button(words("menu.levels"), Show("levels"), detail=words(f"level.{level}")),
            button(words("title.daily"), Show(Calendar())),
            button(words("menu.goto"), Show("goto")),
        ],
        "menu.learn": [
            button(words("menu.rules"), Show("rules")),
            button(words("menu.practice"), Show("learn")),
        ],
    }
    update = button(words("menu.update"), "update", "primary")
    blocks: list[Node | None] = [
        buttons([update]) if snapshot.environment.is_update_ready else None
    ]
    for key, group in groups.items():
        blocks.append(node("section", heading(words(key)), buttons(group, "grid")))
    if snapshot.kept:
        listed = [_resume(save, words) for save in snapshot.kept[:_KEPT_IN_MENU]]
        if len(snapshot.kept) > _KEPT_IN_MENU:
            listed.append(button(words("menu.all-kept", count=len(snapshot.kept)), Show("kept")))
        blocks.append(node("section", heading(words("menu.kept")), buttons(listed, "list")))
    about = [
        button(words("menu.statistics"), Show(Statistics(variant))),
        button(words("menu.settings"), Show("settings")),
    ]
    offline = (
        text(words("news.offline"), "quiet") if snapshot.environment.is_ready_offline else None
    )
    moves = button(words("menu.moves"), Show("moves"), "link")
    report = button(words("menu.report"), "report", "link")
    return words("page.menu"), [
        *blocks,
        buttons(about, "grid"),
        node("footer", moves, report, offline),
    ]


def kept(snapshot: Snapshot, words: Words) -> Content:
    return words("menu.kept"), [buttons((_resume(save, words) for save in snapshot.kept), "list")]


def _resume(save: Save, words: Words) -> Node:
    label = words("menu.resume", game=title_of(save))
    return button(label, Resume(save.id), detail=words("status.home", home=save.home))


def legal_moves(snapshot: Snapshot, words: Words) -> Content:
    position = snapshot.table.game.position
    moves = [move for move in position.legal_moves() if move.onto != UP and not position.is_won]
    listed = [_move(snapshot, move, words) for move in moves]
    if position.redeals_left and not position.is_won:
        listed.append(button(words("stock.label", count=position.redeals_left), "stock"))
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
    return words("menu.share"), [
        None if fits else text(words("share.too-long")),
        buttons(listed, "list"),
    ]
