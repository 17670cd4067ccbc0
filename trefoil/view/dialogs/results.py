"""Dialogs about how the game on the table stands, or went."""

from trefoil.app.intents import NewDeal, Seek, Show
from trefoil.app.snapshot import Snapshot
from trefoil.coach.levels import LEVELS
from trefoil.coach.rounds import RoundReview
from trefoil.engine.cards import DECK
from trefoil.text.words import Words
from trefoil.view import charts, coaching
from trefoil.view.nodes import Content, Node, button, buttons, figures, heading, icon, node, text
from trefoil.view.scenes.common import backup_offer
from trefoil.view.scenes.own_game import daily_offer, traps_avoided
from trefoil.view.scenes.review import verdict
from trefoil.view.status import duration, searching


def win(snapshot: Snapshot, words: Words) -> Content:
    own, daily = snapshot.own, snapshot.own.daily
    assert daily
    game, save, stats = snapshot.table.game, own.save, daily.stats
    facts = [words("review.round", number=game.position.round)] if game.has_rounds else []
    facts.append(words("status.moves", count=game.moves_before(game.cursor)))
    if snapshot.settings.show_timer:
        facts.append(duration(save.milliseconds))
    if (streak := daily.streak if save.daily else stats.streak(game.variant.id).current) > 1:
        facts.append(words("win.daily-streak" if save.daily else "win.streak", count=streak))
    shown = {"time": snapshot.settings.show_timer, "moves": True, "streak": not save.daily}
    bests = " ".join(words(f"win.best-{name}") for name in own.bests if shown[name])
    actions = [
        button(words("button.new-deal"), "new-deal", "primary"),
        button(words("button.review"), "review"),
        button(words("menu.share"), "share-result"),
    ]
    level, has_coach = snapshot.settings.level, snapshot.settings.has_coach
    is_unaided = has_coach and not save.helped
    if is_unaided and level == save.level != LEVELS[-1] and stats.has_outgrown(level):
        harder = LEVELS[LEVELS.index(level) + 1]
        actions.append(button(words(f"win.try-{harder}"), NewDeal(harder)))
    clean = node("p", icon("clover"), words("win.clean"), class_="clean")
    traps = traps_avoided(own.accuracy, words) if own.accuracy else searching(snapshot, words)
    return words("win.unaided" if is_unaided else "win.helped"), [
        text(" · ".join(facts)),
        text(traps) if traps and has_coach else None,
        clean if save.is_clean and has_coach else None,
        text(bests) if bests else None,
        None if snapshot.is_saved else text(words("storage.cannot-save")),
        buttons([*actions, *daily_offer(snapshot, words), *backup_offer(snapshot, words)]),
    ]


def par(snapshot: Snapshot, words: Words) -> Content:
    table = snapshot.table
    found, reach, game = table.standing.par, table.standing.reach, table.game
    single = "" if game.has_rounds else "-single"
    blocks: list[Node | None] = [text(words(f"par.meaning{single}"))]
    if not (found and reach):
        blocks.append(text(searching(snapshot, words)))
    else:
        lines = [coaching.against_par(found, game.position.cards_home, words)]
        if reach.exact and reach.least < found.least:
            lines.append(words("par.slipped", count=reach.least))
        blocks.append(text(" ".join(lines), "lead"))
        if table.advice.limits and reach.least < len(DECK):
            limits = (node("li", coaching.limit(each, words)) for each in table.advice.limits)
            blocks += [heading(words("par.why-not-more")), node("ul", *limits)]
    okay = button(words("button.ok"), Show(None), "primary")
    return words("par.title"), [*blocks, buttons([okay])]


def summary(snapshot: Snapshot, words: Words) -> Content:
    table, review = snapshot.table, snapshot.table.review
    assert review
    outcome, has_rounds = snapshot.played.standing.outcome, table.game.has_rounds
    rows = [[words(f"summary.{name}") for name in ("round", "home", "par", "result")]]
    lucks = []
    for each in table.advice.rounds:
        name = words("review.round", number=each.round)
        is_under_way = outcome == "playing" and each.round == snapshot.played.game.position.round
        least = each.par.least
        best = words.name(least) if each.par.exact else words("summary.at-least", par=least)
        standing = _standing(each, is_under_way, words)
        rows.append([words.name(each.round), words.name(each.home), best, standing])
        if luck := review.luck.get(each.round):
            line = words(f"luck.{luck.kind}")
            line = words("summary.of-round", round=name, line=line) if has_rounds else line
            lucks.append(node("p", line, charts.of_luck(luck), class_="pictured"))
    blocks: list[Node | None] = [text(verdict(snapshot, review, words), "lead")]
    if has_rounds:
        blocks.append(figures(words("tool.summary"), rows))
    else:
        blocks += (text(coaching.against_par(e.par, e.home, words)) for e in table.advice.rounds)
    slips = review.slips
    if listed := [button(coaching.slip(slips[at], words), Seek(at)) for at in sorted(slips)]:
        blocks += [heading(words("summary.slips")), buttons(listed, "list")]
    if lucks:
        blocks += [heading(words("summary.luck")), *lucks]
    return words("tool.summary"), blocks


def _standing(review: RoundReview, is_under_way: bool, words: Words) -> str:
    if review.home == review.par.least:
        return words("summary.at-par" if review.par.exact else "summary.best-found")
    if is_under_way:
        return words("summary.slipped" if review.slips else "summary.in-play")
    return words("summary.short", count=review.par.least - review.home)
