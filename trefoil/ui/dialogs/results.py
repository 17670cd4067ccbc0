"""Dialogs about how the game on the table went."""

from trefoil.coach.advisor import StillThinking
from trefoil.coach.review import RoundResult, Slip, round_result
from trefoil.engine.moves import REDEAL
from trefoil.solver import search_winnable
from trefoil.ui import words
from trefoil.ui.state import State
from trefoil.ui.view import Action, Block, Buttons, Figures, Text


def win(state: State) -> tuple[str, list[Block]]:
    game, attempt = state.game, state.session.attempt
    stats = state.session.profile.stats()
    facts = [f"Round {game.position.round}", words.count(len(game.moves), "move")]
    if state.settings.show_timer:
        facts.append(words.clock(attempt.milliseconds))
    if attempt.daily:
        facts.append(f"daily streak {stats.daily_streak(state.today())}")
    elif (streak := stats.streak(game.variant.id).current) > 1:
        facts.append(f"{streak} in a row")
    actions = (
        Action("New deal", "new-deal", style="primary"),
        Action("Review", "open", "review"),
        Action("Share", "share", "result"),
    )
    title = "You won!" if attempt.helped else "You won, unaided!"
    return title, [Text(" · ".join(facts)), Buttons(actions)]


def review(state: State) -> tuple[str, list[Block]]:
    game = state.game
    try:
        rounds = [round_result(game, r, state.advisor) for r in range(1, game.position.round + 1)]
    except StillThinking:
        return "Review", [Text(words.THINKING, "lead")]
    rows = [(f"Round {r.round}", str(r.home), _par(r), _standing(state, r)) for r in rounds]
    blocks: list[Block] = [
        Text(_verdict(state, rounds), "lead"),
        Figures((("Round", "Home", "Par", "Result"), *rows)),
    ]
    for result in rounds:
        if slip := result.slip:
            actions = (
                Action("Try again from there", "try-again", str(slip.cursor)),
                Action("Watch the better line", "watch", str(result.round)),
            )
            blocks += [Text(f"Round {result.round}: {_blame(slip)}"), Buttons(actions)]
    if any(result.slip for result in rounds) and (outlook := _outlook(state)):
        blocks.append(Text(outlook, "quiet"))
    return "Review", blocks


def _par(result: RoundResult) -> str:
    return str(result.par) if result.exact else f"at least {result.par}"


def _is_under_way(state: State, result: RoundResult) -> bool:
    return result.round == state.game.position.round and state.outcome == "playing"


def _standing(state: State, result: RoundResult) -> str:
    if result.home == result.par:
        return "at par" if result.exact else "best found"
    if _is_under_way(state, result):
        return "slipped" if result.slip else "in play"
    return f"{result.par - result.home} short"


def _cost(slip: Slip) -> str:
    return f"{'' if slip.exact else 'at least '}{words.count(slip.cost, 'card')}"


def _verdict(state: State, rounds: list[RoundResult]) -> str:
    slip = next((result.slip for result in rounds if result.slip), None)
    short = any(r.home < r.par and not _is_under_way(state, r) for r in rounds)
    proven = all(result.exact for result in rounds)
    if slip:
        won = "You won, though move" if state.outcome == "won" else "Move"
        return f"{won} {slip.number} cost you {_cost(slip)}."
    if state.outcome == "won":
        return "You won, and made par every round." if proven and not short else "You won."
    if short:
        return "More cards could have gone home, but no single move is proven to be the cause."
    if state.outcome == "playing":
        return "No move so far is known to have cost a card."
    if proven:
        return "You made par every round. The cards were against you."
    return "You matched the best line found in every round. A better one may exist."


def _blame(slip: Slip) -> str:
    if slip.move == REDEAL:
        return f"move {slip.number}, the redeal, came {_cost(slip)} too early."
    buried = f"buried the {slip.buried.name} and " if slip.buried else ""
    return f"move {slip.number}, {words.move_name(slip.move)}, {buried}cost {_cost(slip)}."


def _outlook(state: State) -> str:
    """Said only after a loss: it rests on all three shuffles."""
    if state.outcome != "lost" or state.game.variant.building == "any suit":
        return ""
    try:
        winnable = state.advisor.ask(search_winnable, state.game.variant, state.game.deal)
    except StillThinking:
        return ""
    if winnable:
        return "Par in every round would have won this deal."
    return "Even par in every round was not sure to win this deal."
