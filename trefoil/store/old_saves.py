"""What earlier releases stored in other ways, as today's saves."""

from trefoil.engine.cards import SUITS
from trefoil.engine.variants import VARIANTS
from trefoil.store.fields import Fields, Json, id_from, read_day, wrong
from trefoil.store.results import Result, result_id


def from_own_layout(progress: Fields) -> Fields:
    """The `own_layout` of the progress record, which held the one layout that was kept."""
    old = progress.child("own_layout")
    game, layout, moves = old.get("game", str), old.get("layout", str), old.get("moves", str, "")
    row: Json = {"id": id_from(f"{game} {layout} {moves}"), "game": game, "turns": moves.split()}
    row |= {"cursor": len(moves.split()), "status": "open", "link_moves": "", "daily": ""}
    row |= {"winnable": False, "helped": False, "deal": 0, "milliseconds": 0, "touched": 1}
    return Fields(row | {"version": 1, "mode": "layout", "layout": layout, "typed": True})


def upgraded(old: Fields) -> Fields:
    """A game of format version 1, with today's fields."""
    game_id, turns = old.identifier("id"), old.items("turns", str)
    if not all(turn.strip() and "," not in turn for turn in turns):
        raise wrong("turns")
    homes = _homes(old.get("game", str), turns[: old.number("cursor")])
    status, lost = old.get("status", str), old.get("lost", bool, False)
    given = old.get("link_moves", str)
    edits = f"{game_id[:4]}:{len(turns)}" if status != "fresh" else ""
    new = {
        "origin": game_id,
        "level": "",
        "status": "given" if status == "closed" and given and given == " ".join(turns) else status,
        "lost": lost,
        "round": len(homes),
        "home": homes[-1],
        "plays": edits,
        # It counted a loss only once the game had left the table.
        "owed": _loss(old, homes, edits).to_row() if lost and status == "open" else None,
        "turns": ",".join(turns),
    }
    return Fields(old.values | new)


def _homes(game: str, turns: list[str]) -> list[int]:
    """The cards home at the end of each round, read off the notation."""
    aces = game in VARIANTS and VARIANTS[game].aces_start_home
    home = {f"A{suit}" for suit in SUITS if aces}
    ends = []
    for move in " ".join(turns).split():
        card, _, to = move.partition(">")
        if not to:
            ends.append(len(home))
        elif to == "F":
            home.add(card)
        else:
            home.discard(card)
    return [*ends, len(home)]


def _loss(old: Fields, homes: list[int], edits: str) -> Result:
    daily, pars = old.get("daily", str), old.child("pars").numbers()
    at_par = [home >= pars[str(n)] for n, home in enumerate(homes, 1) if str(n) in pars]
    return Result(
        result_id(old.identifier("id"), read_day(daily, "daily") if daily else None),
        old.get("game", str),
        old.number("deal"),
        old.get("winnable", bool),
        helped=old.get("helped", bool),
        home=homes[-1],
        rounds=len(at_par),
        rounds_at_par=sum(at_par),
        edits=edits,
    )
