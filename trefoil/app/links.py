"""Reading and writing the links of docs/page.md."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from trefoil.app.queries import encode_query, unescaped
from trefoil.coach.ratings import HIGHEST, LOWEST
from trefoil.engine.deals import parse_deal_number
from trefoil.engine.errors import NotationError, TrefoilError, quoted
from trefoil.engine.game import Game, dealt
from trefoil.engine.layouts import linked_layout, parse_linked_layout
from trefoil.engine.variants import TREFOIL, Variant, variant_named
from trefoil.store.saves import Save

MOST_MOVES = 5_000
FIRST_DAILY = date(2000, 1, 1)  # since shorter deal numbers can be read as dates too
_LONGEST_QUERY = MOST_MOVES * len("7S%253E8S%252C%20") + 1_000
_OPENS = ("deal", "layout", "daily", "level", "lesson", "puzzle", "mistake")
_NAMES = (*_OPENS, "game", "moves", "lang")
_YES = ("", "1", "true", "yes")
# What a sentence, a chat app or a mail program leaves after an address.
_TRAILING = " \t\r\n.,;:!?)]}>'\"*_/\\…»”’。\u00a0\u200b"


class Link(NamedTuple):
    """What a link opens: one of _OPENS, "game" or "nothing". It gives a `game` or a `value`."""

    opens: str
    variant: Variant = TREFOIL
    game: Game | None = None
    value: str = ""


def read_link(query: str) -> Link:
    """Read the part of an address from "?" on."""
    if len(query) > _LONGEST_QUERY:
        raise NotationError.because("link-too-long", most=MOST_MOVES)
    fields = _fields(query)
    named = "-".join(fields.get("game", "").lower().replace("_", " ").split())
    variant = variant_named(named) if named else TREFOIL
    asked = [name for name in _OPENS if name in fields]
    if len(asked) > 1:
        raise NotationError.because("link-asks-for-two", first=asked[0], second=asked[1])
    opens = asked[0] if asked else "game" if "game" in fields else "nothing"
    if opens in ("deal", "layout"):
        game = _start(opens, fields[opens], variant)
        _replay(game, re.findall(r"[^,;\s]+", fields.get("moves", "")))
        return Link(opens, variant, game)
    puzzle = fields.get("puzzle", "")
    if not (puzzle.lower() in _YES or "-" in puzzle or re.fullmatch("[0-9]{2,9}", puzzle)):
        raise NotationError.because("link-unknown", text=quoted(f"puzzle={puzzle}"))
    if "moves" in fields:
        raise NotationError.because("link-moves-alone")
    if opens in ("daily", "lesson", "puzzle") and variant != TREFOIL:
        raise NotationError.because("link-only-trefoil", name=opens)
    if opens == "mistake" or "-" in puzzle:
        return Link(opens, variant, _start(opens, fields[opens], variant))
    return Link(opens, variant, value=fields.get(opens, "").lower())


def language_in(query: str) -> str:
    """The language that a link names, even if the rest of it is at fault."""
    named = (value for name, value in _parameters(query[:_LONGEST_QUERY]) if name == "lang")
    return next(named, "")


def _parameters(query: str) -> Iterator[tuple[str, str]]:
    """Names and values, after repairing damage that is not ambiguous, such as `&amp;`."""
    # A browser takes "deal=#9" for an empty number and a fragment.
    query = re.sub("(?i)(deal=)#", r"\1", query).lstrip("#").partition("#")[0]
    # A part with no "=" of its own may be several, escaped as a whole.
    query = "&".join(part if "=" in part else unescaped(part) for part in query.split("&"))
    query = re.sub("(?i)&(?:amp;|amp%3B)*gt(?:;|%3B)", ">", query)
    for field in re.split("(?i)&(?:amp;|amp%3B)*|[?]", query):
        name, _, value = (unescaped(unescaped(part)) for part in field.partition("="))
        yield name.strip(_TRAILING).lower(), value.strip().rstrip(_TRAILING)


def _fields(query: str) -> dict[str, str]:
    """The game's own parameters. Others are ignored, unless they look misspelt."""
    fields: dict[str, str] = {}
    others = []
    for name, value in _parameters(query):
        if name in _NAMES and fields.setdefault(name, value) != value:
            raise NotationError.because("link-twice", name=name)
        others += [name] * (name not in _NAMES)
    for name in others:
        if _resembles(name, [ours for ours in _NAMES if ours not in fields]):
            raise NotationError.because("link-unknown", text=quoted(name))
    return fields


def _resembles(name: str, absent: list[str]) -> bool:
    """Whether a name is a misspelling of an absent one, as "dael", "deal9" or "9" of "deal"."""
    letters = sorted(name.rstrip("0123456789:- "))
    near = (sorted(each) for ours in absent for each in (ours, ours + "s", ours.removesuffix("s")))
    return (name.isdigit() and len(name) < 10 and "deal" in absent) or letters in near


def _start(opens: str, text: str, variant: Variant) -> Game:
    if opens == "deal":
        return dealt(variant, parse_deal_number(text))
    return Game(parse_linked_layout(text, variant))


def _replay(game: Game, moves: list[str]) -> None:
    if len(moves) > MOST_MOVES:
        raise NotationError.because("link-too-long", most=MOST_MOVES)
    for number, move in enumerate(moves, 1):
        plain = re.sub(r"\b(?:(?:10|[2-9atjqk])[cdhs]|f)\b", _in_notation, move.lower())
        try:
            game.play(plain)
        except TrefoilError as error:
            raise type(error).because("link-move", number=number, fault=error.fault) from None


def _in_notation(card: re.Match[str]) -> str:
    return card[0].upper().replace("10", "T")


def day_in(text: str, today: date) -> date:
    """The day of `?daily`, which is today unless it gives a date."""
    if text in (*_YES, "today"):
        return today
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise NotationError.because("link-no-daily", text=quoted(text)) from None


def rating_in(text: str) -> int:
    """The rating of `?puzzle`, or 0 if it gives none."""
    if text in _YES:
        return 0
    if not LOWEST <= int(text) <= HIGHEST:
        raise NotationError.because("no-rating", least=str(LOWEST), most=str(HIGHEST))
    return int(text)


def query_for(game: Game, *, with_moves: bool) -> str:
    fields = {"game": game.variant.id}
    if game.deal:
        fields["deal"] = str(game.deal)
    else:
        fields["layout"] = linked_layout(game.position_at(0))
    if with_moves and game.cursor:
        fields["moves"] = ",".join(map(str, game.moves))
    return "?" + encode_query(fields)


def query_of(save: Save) -> str:
    """The link that resumes a save."""
    if save.mode in ("lesson", "puzzle"):
        return f"?{save.mode}={save.number if save.mode == 'lesson' else save.layout}"
    start = {"deal": str(save.deal)} if save.deal else {save.mode: save.layout}
    moves = {"moves": save.link_moves.replace(" ", ",")} if save.link_moves else {}
    return "?" + encode_query({"game": save.variant_id} | start | moves)
