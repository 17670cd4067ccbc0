"""The result of a game that has ended."""

from trefoil.engine.game import Game
from trefoil.store.results import Result
from trefoil.store.saves import Save


def result_of(save: Save, game: Game) -> Result:
    """A game's result. A round counts if its par is proven, and it was not left half played."""
    last = game.position
    pars = save.pars | ({last.round: last.cards_home} if last.is_won else {})
    homes = {each.round: each.cards_home for each in game.positions}
    at_par = {number: home >= pars[number] for number, home in homes.items() if number in pars}
    if not (save.lost or at_par.get(last.round)) and last.fan_moves():
        at_par.pop(last.round, None)
    sets_records = last.is_won and not save.link_moves
    return Result(
        *(save.game_id, save.variant_id, save.deal, save.winnable, save.level),
        won_in=last.round if last.is_won else 0,
        helped=save.helped,
        home=last.cards_home,
        rounds=len(at_par),
        rounds_at_par=sum(at_par.values()),
        milliseconds=save.milliseconds if sets_records else 0,
        moves=game.moves_before(game.cursor) if sets_records else 0,
        edits=save.edits,
    )
