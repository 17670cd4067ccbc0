"""What each button and key does, by the name that the page and the dialogs give it."""

from collections.abc import Callable
from datetime import date

from trefoil.engine.deals import parse_deal_number
from trefoil.engine.errors import TrefoilError
from trefoil.engine.moves import Move
from trefoil.engine.variants import variant_named
from trefoil.game import Game
from trefoil.store.saves import OPEN
from trefoil.ui import play
from trefoil.ui.dealer import Dealer
from trefoil.ui.state import State

Command = Callable[[str], None]


def commands(state: State, dealer: Dealer) -> dict[str, Command]:
    def go_to(argument: str) -> None:
        game, number, kind = argument.split()
        dealer.go_to(Game(int(number), game), winnable=kind == "winnable")

    leaving: dict[str, Command] = {
        "new-deal": lambda _: dealer.new_deal(),
        "restart": lambda _: dealer.restart(),
        "go-to": go_to,
    }

    def leave(whole_command: str) -> None:
        name, _, argument = whole_command.partition(" ")
        leaving[name](argument)

    def ask_to_leave(name: str, argument: str) -> None:
        same_game = name != "go-to" or argument.split()[0] == state.game.variant.id
        if same_game and state.session.attempt.status == OPEN and state.outcome == "playing":
            state.open("leave", f"{name} {argument}".strip())
        else:
            leaving[name](argument)

    def go_to_typed(text: str) -> None:
        try:
            ask_to_leave("go-to", f"{state.game.variant.id} {parse_deal_number(text)} any")
        except TrefoilError as fault:
            state.open("goto")
            state.goto_error = str(fault)

    def reset_stats(_: str) -> None:
        state.session.profile.reset_stats()
        state.open("stats")

    return {
        "undo": lambda _: play.undo(state),
        "redo": lambda _: play.redo(state),
        "stock": lambda _: play.tap_stock(state),
        "hint": lambda _: play.show_hint(state),
        "play-hint": lambda _: play.play_hint(state),
        "move": lambda move: play.make_move(state, Move.parse(move)),
        "try-move": lambda move: play.respond(state, Move.parse(move)),
        "try-again": lambda cursor: play.try_again(state, int(cursor)),
        "watch": lambda round_number: play.watch_better_line(state, int(round_number)),
        "new-deal": lambda _: ask_to_leave("new-deal", ""),
        "restart": lambda _: ask_to_leave("restart", ""),
        "go-to": lambda argument: ask_to_leave("go-to", argument),
        "go-to-typed": go_to_typed,
        "leave": leave,
        "choose": lambda game: dealer.choose(variant_named(game)),
        "daily": lambda day: dealer.daily(date.fromisoformat(day)),
        "resume": dealer.resume,
        "open": lambda dialog: state.open(*dialog.split(" ", 1)),
        "close": lambda _: None,  # every command closes the dialog that it came from
        "reset-stats": reset_stats,
    }
