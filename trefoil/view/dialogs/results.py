"""Dialogs about how the game on the table stands, or went."""

from trefoil.app.intents import Choose, Seek, Show
from trefoil.app.modes.review import Review
from trefoil.app.state import State
from trefoil.coach.rounds import RoundReview
from trefoil.engine.cards import DECK
from trefoil.text.words import Words
from trefoil.view import coaching
from trefoil.view.nodes import Content, Node, button, buttons, figures, heading, node, text
from trefoil.view.scenes.own_game import daily_offer
from trefoil.view.scenes.review import luck
from trefoil.view.status import duration


def win(state: State, words: Words) -> Content:
    assert state.records
    own, stats = state.own, state.records.stats
    game, attempt = own.game, own.attempt
    facts = [words("review.round", number=game.position.round)] if game.variant.rounds > 1 else []
    facts.append(words("status.moves", count=game.moves_before(game.cursor)))
    if state.settings.show_timer:
        facts.append(duration(attempt.milliseconds))
    if attempt.daily:
        facts.append(words("win.daily-streak", count=stats.daily_streak(state.today)))
    elif (streak := stats.streak(game.variant.id).current) > 1:
        facts.append(words("win.streak", count=streak))
    bests = " ".join(words(f"win.best-{name}") for name in own.session.bests)
    actions = [
        button(words("page.new-deal"), "new-deal", "primary"),
        button(words("button.review"), "review"),
        button(words("menu.share"), "share-result"),
    ]
    offers = [*daily_offer(state, words)]
    if own.next_level:
        offers.insert(0, button(words(f"win.try-{own.next_level}"), Choose(own.next_level)))
    return words("win.helped" if attempt.helped else "win.unaided"), [
        text(" · ".join(facts)),
        text(bests, "lead") if bests else None,
        buttons(actions),
        buttons(offers) if offers else None,
    ]


def par(state: State, words: Words) -> Content:
    mode = state.mode
    found, reach, game = mode.standing.par, mode.standing.reach, mode.game
    single = "" if game.position_at(0).redeals_left else "-single"
    blocks: list[Node | None] = [text(words(f"par.meaning{single}"))]
    if not mode.shows_par(state):
        blocks.append(text(words("par.hidden"), "quiet"))
    elif not (found and reach):
        blocks.append(text(words("wait.thinking")))
    else:
        key = "par.now" if found.exact else "par.at-least"
        lines = [words(key, par=found.least, count=game.position.cards_home)]
        if reach.exact and reach.least < found.least:
            lines.append(words("par.slipped", count=reach.least))
        blocks.append(text(" ".join(lines), "lead"))
        if mode.limits and reach.least < len(DECK):
            limits = (node("li", coaching.limit(each, words)) for each in mode.limits)
            blocks += [heading(words("par.why-not-more")), node("ul", *limits)]
    return words("par.title"), [
        *blocks,
        buttons([button(words("button.ok"), Show(None), "primary")]),
    ]


def summary(state: State, words: Words) -> Content:
    review = state.mode
    assert isinstance(review, Review)
    outcome, has_rounds = review.source.standing.outcome, review.game.position_at(0).redeals_left
    lead = (
        coaching.verdict(review.rounds, outcome, words)
        if review.is_complete
        else words("wait.thinking")
    )
    rows = [[words(f"summary.{name}") for name in ("deal", "home", "par", "result")]]
    lucks = []
    for each in review.rounds:
        name = words("review.round", number=each.round) if has_rounds else words("summary.whole")
        is_under_way = outcome == "playing" and each.round == review.source.game.position.round
        best = (
            words.name(each.par.least)
            if each.par.exact
            else words("summary.at-least", par=each.par.least)
        )
        rows.append([name, words.name(each.home), best, _standing(each, is_under_way, words)])
        if line := luck(review, each.round, words):
            lucks.append(
                node("li", words("summary.of-round", round=name, line=line) if has_rounds else line)
            )
    blocks: list[Node | None] = [text(lead, "lead"), figures(words("tool.summary"), rows)]
    if slips := [button(coaching.slip(slip, words), Seek(slip.cursor)) for slip in review.slips]:
        blocks += [heading(words("summary.slips")), buttons(slips, "list")]
    if lucks:
        blocks += [heading(words("summary.luck")), node("ul", *lucks)]
    return words("tool.summary"), blocks


def _standing(review: RoundReview, is_under_way: bool, words: Words) -> str:
    if review.home == review.par.least:
        return words("summary.at-par" if review.par.exact else "summary.best-found")
    if is_under_way:
        return words("summary.slipped" if review.slips else "summary.in-play")
    return words("summary.short", count=review.par.least - review.home)


DIALOGS = {"win": win, "par": par, "summary": summary}
