"""What is shown around the player's own game."""

from time import mktime

from trefoil.app.intents import ChooseDay
from trefoil.app.snapshot import Snapshot
from trefoil.coach import guide
from trefoil.store.accuracy import Accuracy
from trefoil.store.saves import Save
from trefoil.text.words import Words
from trefoil.view import arrows
from trefoil.view.model import Notice, Scene
from trefoil.view.nodes import Node, button
from trefoil.view.scenes import common, ending


def scene(snapshot: Snapshot, words: Words) -> Scene:
    own, table = snapshot.own, snapshot.table
    is_lit = own.is_guided and table.standing.round == "open"
    position = table.game.position
    shows_how = is_lit and own.tip in ("home", "build")
    movable = [move.card for move in table.game.position.fan_moves()] if is_lit else []
    notice = common.with_answer(_situation(snapshot, words), snapshot, words)
    return Scene(
        *heading(own.save, words),
        notice if own.is_guided else common.with_collect(notice, snapshot, words),
        common.playing_tools(snapshot, words),
        level_of(snapshot, words),
        tuple((card, "movable") for card in movable if card),
        arrows=arrows.of_line(position, [guide.example(own.tip, position)]) if shows_how else (),
    )


def heading(save: Save, words: Words) -> tuple[str, str]:
    if save.daily:
        return words("title.daily"), words.name(save.daily)
    return words(f"game.{save.variant_id}"), words("title.number", number=str(save.deal))


def level_of(snapshot: Snapshot, words: Words) -> str:
    level, is_shown = snapshot.own.save.level, snapshot.settings.has_coach
    return words(f"level.{level}") if level and is_shown and not snapshot.own.is_secret else ""


def daily_offer(snapshot: Snapshot, words: Words, style: str = "") -> tuple[Node, ...]:
    daily = snapshot.own.daily
    if not daily or daily.is_played or snapshot.own.save.daily == daily.today:
        return ()
    return (button(words("button.todays-deal"), ChooseDay(daily.today), style),)


def _situation(snapshot: Snapshot, words: Words) -> Notice:
    own, table = snapshot.own, snapshot.table
    if offer := _new_day(snapshot, words):
        return offer
    if table.standing.outcome != "playing":
        return _result(snapshot, words)
    if own.tip == "stock":
        return Notice(words("guide.stock"), tone="cheer")
    leave = (button(words("button.just-play"), "just-play", "link"),)
    if notice := ending.round_end(snapshot, words) or ending.cannot_win(snapshot, words):
        return notice._replace(actions=leave) if own.tip and not notice.actions else notice
    if not (own.tip or own.is_guided):
        return Notice()
    keys = {
        "tap": f"tip.tap-{own.variant.building.replace(' ', '-')}",
        "draw": "draw.available",
        "par": "guide.par" if table.game.has_rounds else "par.meaning-single",
    }
    tip = words(keys.get(own.tip, f"guide.{own.tip}")) if own.tip else ""
    return Notice(tip, leave, "tip")


def _new_day(snapshot: Snapshot, words: Words) -> Notice | None:
    """Today's deal, for a player who has come back to a game that is over."""
    daily, save = snapshot.own.daily, snapshot.own.save
    today = daily_offer(snapshot, words, "primary")
    midnight = mktime(daily.today.timetuple()) * 1000 if daily else 0
    if not (daily and today and 0 < (save.moved_at or save.opened_at) < midnight):
        return None
    streak = daily.streak
    text = words("daily.keep-streak", count=streak + 1) if streak else words("daily.waiting")
    return Notice(text, (*_review_and_replay(words), *today), "cheer")


def _review_and_replay(words: Words) -> tuple[Node, Node]:
    return button(words("button.review"), "review"), button(words("button.replay"), "restart")


def traps_avoided(accuracy: Accuracy | None, words: Words) -> str:
    """The sentence on traps. It is empty if none was met, or that is not known yet."""
    if not (accuracy and accuracy.met):
        return ""
    return words("end.traps", avoided=accuracy.avoided, met=accuracy.met)


def _result(snapshot: Snapshot, words: Words) -> Notice:
    own, table = snapshot.own, snapshot.table
    review, replay = _review_and_replay(words)
    has_coach = snapshot.settings.has_coach
    traps = traps_avoided(own.accuracy, words) * has_coach
    if table.standing.outcome == "lost":
        new_deal = button(words("button.new-deal"), "new-deal", "primary")
        onward = (daily_offer(snapshot, words, "primary") if own.was_over else ()) or (new_deal,)
        if not has_coach:
            return ending.plain_loss(snapshot, words)._replace(actions=(replay, new_deal))
        again = common.find_better(snapshot, words) + common.go_back(snapshot, words)
        if not again and table.advice.is_reviewed:  # sooner, it might be swapped under a finger
            again = (replay, review)
        return ending.loss(snapshot, words, traps)._replace(actions=(*again, *onward))
    if not own.is_own_win:
        try_deal = button(words("button.try-deal"), "restart")
        return Notice(words("end.shared-win"), (review, try_deal))
    result = button(words("button.result"), "result")
    won = words("end.won-clean" if own.save.is_clean and has_coach else "end.won")
    return Notice(f"{won} {traps}".strip(), (result, review, replay, *daily_offer(snapshot, words)))
