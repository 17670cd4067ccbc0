"""From a snapshot to the View."""

from functools import lru_cache

from trefoil.app import piles
from trefoil.app.intents import Calendar, Importing, OpenLink
from trefoil.app.queries import encode_query
from trefoil.app.response import Response
from trefoil.app.snapshot import Snapshot
from trefoil.engine.cards import Suit
from trefoil.engine.moves import UP
from trefoil.engine.rules import Fan
from trefoil.store.fields import Json
from trefoil.text.words import Words, heard, seen
from trefoil.view import arrows, marks, scenes, status
from trefoil.view.dialogs import current
from trefoil.view.model import Attributes, Panel, PileView, Step, View
from trefoil.view.requests import request_for
from trefoil.view.scenes.own_game import heading, level_of

_FIRST_TO_GATHER = 3
_TICK_MS, _PROGRESS_MS = 1000, 200
_UNSEEN_TICK_MS = 5000  # with the timer hidden, ticks only tell play from sleep


def render(snapshot: Snapshot, words: Words) -> View:
    table, settings = snapshot.table, snapshot.settings
    position, scene = table.game.position, scenes.scene(snapshot, words.twofold)
    notice, spread = scene.notice, snapshot.response.selection.spread
    said = heard(" ".join(filter(None, (notice.text, notice.spoken, notice.more))))
    targets = marks.target_piles(snapshot)
    texts = _texts(snapshot, (scene.title, scene.number), scene.level, words)
    stock, stock_words = status.stock(snapshot, words)
    panel = current(snapshot, words) if snapshot.response.dialog else None
    kind = snapshot.response.cue.request
    return View(
        page=_page(snapshot, panel),
        piles={
            pile: PileView(cards, _label(pile, cards, words), pile == spread, pile in targets)
            for pile, cards in piles.contents(position).items()
        },
        cards=marks.of_cards(snapshot, scene),
        arrows=arrows.of_coach(snapshot) or scene.arrows,
        stock=stock,
        stock_words=stock_words,
        texts=texts,
        goal=status.goal_button(table, texts["goal"], words),
        notice=notice._replace(text=seen(notice.text), spoken=said),
        warning="" if snapshot.is_saved else words("storage.cannot-save"),
        chart=scene.chart,
        tools=scene.tools,
        panel=panel,
        query=_query(snapshot),
        catches_back=bool(panel) or table.mode == "review",
        wake_in=wake_in(snapshot),
        letter_keys=settings.letter_keys,
        language=snapshot.environment.linked_language or settings.language,
        awaits_landing=snapshot.response.is_finishing,
        actions_in_play=snapshot.response.number if table.standing.outcome == "playing" else 0,
        is_timed=snapshot.own.is_ticking,
        cue=snapshot.response.cue,
        tune=_tune(snapshot),
        request=request_for(kind, snapshot, words) if kind else None,
    )


def first_step(snapshot: Snapshot) -> Step:
    """The start of the last move or redeal, with the page's hooks, which must change at once."""
    game, cue = snapshot.table.game, snapshot.response.cue
    position = game.position
    stock: Attributes = {"data-redeals": str(position.redeals_left)}
    if cue.event == "redeal":
        leaving = tuple(game.position_at(game.cursor - 1).fan_tops[:_FIRST_TO_GATHER])
        moved, toward = [card for fan in position.fans for card in fan], piles.STOCK
    else:
        leaving, toward = cue.cards, piles.pile_of(position, cue.cards[0])
        is_draw = game.turn_at(game.cursor - 1)[0].onto == UP
        moved = list(position.fan_of(leaving[0]) if is_draw else leaving)
    places = {card: piles.place_of(position, card) for card in moved}
    return Step(leaving, toward, places, _standing(snapshot), stock, _tune(snapshot))


def first_paint(snapshot: Snapshot, words: Words) -> Json:
    """A copy of the player's own table at rest, which static/first_paint.js can show."""
    save = snapshot.own.save
    own = snapshot.own._replace(milliseconds=save.milliseconds)
    snapshot = snapshot._replace(response=Response(), own=own)
    page, (stock, stock_words) = _page(snapshot, None), status.stock(snapshot, words)
    hooks = ("game", "deal", "outcome", "fans", "level", "round", "empty-fans", "wreath", "filled")
    contents = piles.contents(snapshot.table.game.position)
    return {
        "page": {name: page[f"data-{name}"] for name in (*hooks, "rating")},
        # The number with which a plain link to a deal would resume this game.
        "linked": None if save.link_moves else page["data-deal"],
        "state": save.state,
        "goal": status.goal_facts(snapshot),
        "piles": {name: " ".join(map(str, cards)) for name, cards in contents.items()},
        "stock": stock,
        "language": words.language,
        "stock_words": stock_words,
        "texts": _texts(snapshot, heading(save, words), level_of(snapshot, words), words),
    }


def _texts(snapshot: Snapshot, name: tuple[str, str], level: str, words: Words) -> dict[str, str]:
    goal = status.goal_facts(snapshot)
    return {
        "title": name[0],
        "number": name[1],
        "level": level,
        "moves": words("status.moves", count=goal["count"]),
        "clock": status.clock(snapshot),
        "goal": words(str(goal["key"]), home=goal["home"], of=goal["of"]),
    }


def _standing(snapshot: Snapshot) -> Attributes:
    standing = snapshot.played.standing
    return {"data-outcome": standing.outcome, "data-round": standing.round}


def wake_in(snapshot: Snapshot) -> int | None:
    own = snapshot.own
    if isinstance(snapshot.response.dialog, Importing):
        return _PROGRESS_MS
    if own.is_ticking and snapshot.settings.show_timer:
        return _TICK_MS + 5 - own.milliseconds % _TICK_MS
    if isinstance(snapshot.response.dialog, Calendar):  # which follows midnight
        return _TICK_MS
    return _UNSEEN_TICK_MS if own.is_ticking else None


def _page(snapshot: Snapshot, panel: Panel | None) -> Attributes:
    table, settings = snapshot.table, snapshot.settings
    game, played, own = table.game, snapshot.played, snapshot.own
    has_wreath = game.position.is_won and not snapshot.response.is_finishing and table is played
    return {
        "data-mode": table.mode,
        "data-game": game.variant.id,
        "data-deal": str(game.deal or ""),
        "data-level": own.save.level if played.mode == "game" and not own.is_secret else "",
        "data-rating": str(snapshot.rating),
        **_standing(snapshot),
        "data-filled": status.filled(table),
        "data-fans": str(len(game.position.fans)),
        "data-empty-fans": "open" if game.variant.uses_empty_fans else None,
        "data-wreath": "" if has_wreath else None,
        "data-dialog": panel.name if panel and panel.name in ("guard", "win") else None,
        "data-theme": settings.theme,
        "data-felt": settings.felt,
        "data-four-colours": str(settings.four_colours).lower(),
        "data-left-handed": str(settings.left_handed).lower(),
        "data-large-index": str(settings.large_index).lower(),
    }


def _query(snapshot: Snapshot) -> str:
    query, waiting = snapshot.table.query, snapshot.response.waiting
    if isinstance(waiting, OpenLink):  # so that a reload still brings it
        return waiting.query
    if not (language := snapshot.environment.linked_language):
        return query
    return (query + "&" if query else "?") + encode_query({"lang": language})


def _tune(snapshot: Snapshot) -> str:
    return snapshot.response.cue.event if snapshot.settings.sound else ""


@lru_cache(maxsize=64)  # a move changes two piles, so nearly every label was just made
def _label(pile: str, cards: Fan, words: Words) -> str:
    """What a screen reader says: the cards, top first."""
    shown = cards if pile in piles.FANS else cards[-1:]
    listed = ", ".join(words.name(card, "bare") for card in reversed(shown)) or words("pile.empty")
    if pile in piles.FANS:
        return words("pile.fan", number=piles.fan_number(pile), cards=listed)
    return words("pile.foundation", suit=Suit(pile[-1]), cards=listed)
