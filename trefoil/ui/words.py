"""The sentences of the table. Those of the dialogs are in `dialogs`."""

from collections.abc import Sequence
from datetime import date

from trefoil.coach.hints import Hint
from trefoil.coach.review import Slip
from trefoil.engine.cards import ACE, KING, SUIT_NAMES, Card, rank_name
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.game import Turn
from trefoil.solver import Solution
from trefoil.store.attempt import Attempt
from trefoil.ui import piles

PROMISE = "This deal is winnable: make par each round and you win."
THINKING = "Looking ahead…"
FINDING_A_DEAL = "Finding a winnable deal…"
CANNOT_SAVE = "This browser cannot save: its storage is blocked or full. You can still play."
READY_OFFLINE = "Ready for offline play."
UPDATE_READY = "A new version is ready."
PAR_MADE = "You made par! Tap the clover to redeal."
NO_REDEALS = "Both redeals are spent."
WIN_HAS_GONE = "The win has gone. Undo to look for it, or play on."
NO_WIN_DEALT = "This last round cannot be won. How close to par can you get?"
GAME_OVER = "The game is over: no more cards can go home."
LINK_COPIED = "Copied. Paste it wherever you like."
REPORT_COPIED = "The report is copied. Send it to whoever hosts this site."
IMPORTED = (
    "Backup imported\nIts games and statistics have joined yours, and its settings now apply."
)
WON = "You won! All 52 cards are home."
WATCHING = "The better line. Tap to stop."
YOUR_TURN = "Back where it turned. Your move."
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"


def tip(name: str, position: Position, winnable: bool) -> str:
    if name == "tap":
        suit = "" if position.variant.building == "any suit" else " of its suit"
        return f"Tap a top card to play it: home, or onto the next higher card{suit}."
    if name == "par":
        promise = " Make par each round and you win." if winnable else ""
        return f"Par is the most cards that can go home this round.{promise}"
    return "You are stuck, and that is normal. Tap the clover to deal the fans again."


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def day_name(day: date) -> str:
    return f"{day.day} {_MONTHS.split()[day.month - 1]}"


def heading(attempt: Attempt) -> tuple[str, str]:
    """A name, which a narrow screen may shorten, and the number or day, which it may not."""
    if attempt.daily:
        return "Daily deal", day_name(attempt.daily)
    return attempt.game.variant.name, f"#{attempt.game.deal}"


def title(attempt: Attempt) -> str:
    return " ".join(heading(attempt))


def goal(home: int, found: Solution | None) -> str:
    if found is None:
        return f"{home} home"
    par = max(found.par, home)
    return f"{home} of par {par}" if found.exact else f"{home} of at least {par}"


def pile_name(pile: str) -> str:
    kind, _, which = pile.partition("-")
    return f"fan {which}" if kind == "fan" else f"{SUIT_NAMES[which]} foundation"


def pile_label(pile: str, cards: Sequence[Card]) -> str:
    """What a screen reader says: the cards, top first."""
    shown = cards if pile in piles.FANS else cards[-1:]
    listed = ", ".join(card.name for card in reversed(shown)) or "empty"
    return f"{pile_name(pile).capitalize()}: {listed}"


def stock_label(left: int) -> str:
    return f"Stock: {count(left, 'redeal') if left else 'no redeals'} left"


def empty_pile(position: Position, pile: str) -> str:
    if pile in piles.FOUNDATIONS:
        return f"This foundation starts with the {Card(ACE, pile[-1]).name}."
    return "An empty fan takes no card" + (" until the redeal." if position.redeals_left else ".")


def _base(position: Position, card: Card) -> str:
    """What a card builds on, for a sentence that has named its suit."""
    article = "any" if position.variant.building == "any suit" else "the"
    return f"{article} {rank_name(card.rank + 1)}"


def buried(position: Position, card: Card) -> str:
    if position.is_next_home(card):
        return f"The {card.name} can go home as soon as it is uncovered."
    builds = "" if card.rank == KING else f", or onto {_base(position, card)}"
    return f"The {card.name} is covered. It goes home after the {rank_name(card.rank - 1)}{builds}."


def stuck(position: Position, card: Card) -> str:
    if card.rank == KING and position.is_home(card):
        return f"All the {SUIT_NAMES[card.suit]} are home."
    if card.rank == KING:
        return f"A king can only go home. This one waits for the {Card(KING - 1, card.suit).name}."
    if position.is_home(card):
        return f"The {card.name} can come back only onto {_base(position, card)}, on top of a fan."
    lower = rank_name(card.rank - 1)
    return f"The {card.name} needs the {lower} home, or {_base(position, card)} on top of a fan."


def whereabouts(position: Position, card: Card) -> str:
    fan = position.fan_of(card)
    if not fan:
        return f"The {card.name} is home."
    above, pile = len(fan) - 1 - fan.index(card), pile_name(piles.pile_of(position, card))
    where = f"in {pile}, under {count(above, 'card')}" if above else f"on top of {pile}"
    return f"The {card.name} is {where}."


def choose_fan(position: Position, moves: Sequence[Move]) -> str:
    fans = [pile_name(piles.pile_of(position, move.host)) for move in moves if move.host]
    return f"Choose one of the lit fans: {' or '.join(fans)}."


def move_name(move: Move, position: Position | None = None) -> str:
    """Given the position before it, a move back from a foundation is named as one."""
    card, onto = move.card, move.host
    if card is None:
        return "the redeal"
    if onto is None:
        return f"{card.name} home"
    back = " back" if position and position.is_home(card) else ""
    return f"{card.name}{back} onto the {onto.name}"


def played(turn: Turn, position: Position) -> str:
    if turn[0].card is None:
        rounds = position.variant.rounds
        return f"Redealt. Round {position.round} of {rounds}, {count(len(position.fans), 'fan')}."
    more = f", and {count(len(turn) - 1, 'more card')} home" if len(turn) > 1 else ""
    return sentence(move_name(turn[0]) + more)


def undone(turn: Turn) -> str:
    return f"Undone: {move_name(turn[0])}."


def jammed(position: Position) -> str:
    cause = "No more cards can go home" if position.fan_moves() else "No card can move"
    if position.redeals_left:
        return f"{cause}. Tap the clover to redeal."
    return f"Game over. {cause}."


def hint(advice: Hint | None, found: Solution, slip: Slip | None) -> str:
    if advice is None:
        text = GAME_OVER if found.exact else "No way to bring more cards home was found."
    elif advice.move.card is None:
        certain = "No more cards can go home" if found.exact else "No way on was found"
        text = f"{certain}: tap the clover to redeal."
    elif advice.beneficiary:
        verb = "frees" if advice.purpose == "frees" else "makes room for"
        text = sentence(f"{move_name(advice.move)}: {verb} the {advice.beneficiary.name}")
    else:
        text = sentence(move_name(advice.move))
    return f"Par slipped at move {slip.number}. {text}" if slip else text


def bad_link(fault: Exception) -> str:
    return f"That link does not work. {fault}"


def set_aside(reason: str) -> str:
    return f"A save could not be read, and was set aside whole. {reason}"


def kept_waiting(attempt: Attempt) -> str:
    return f"Your game, {title(attempt)}, is kept."


def backup_refused(fault: Exception) -> str:
    return f"That file was not imported\n{fault} Nothing has changed."
