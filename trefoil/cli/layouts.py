"""Layouts in Freecell Solver's board text, as people really type and save them."""

import codecs
import re
import sys
import unicodedata
from pathlib import Path

from trefoil.engine.cards import DECK, RANKS, SUIT_NAMES, SUITS, Card
from trefoil.engine.errors import NotationError, TrefoilError, quoted
from trefoil.engine.rules import Fan, Heights, Position
from trefoil.engine.variants import Variant

MOST_BYTES = 64 * 1024
MOST_FANS = 18
LONGEST_FAN = 15  # Three dealt cards, the last a king, and a queen-to-ace run on it.

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKED_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Suit signs become letters. Byte-order marks, zero-width spaces, the selectors that make a sign an
# emoji, and DOS's end-of-file mark are invisible, so they go.
_PLAIN = str.maketrans(
    "♣♧♦♢♥♡♠♤‐–—−", "CCDDHHSS----", "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\x1a"
)
_FOUNDATIONS = re.compile(r"(?:foundations?|founds)\b\s*:?(.*)", re.I)
# Freecell Solver prints this line for every game, even those with no cells.
_NO_FREECELLS = re.compile(r"(?:freecells|fc)\s*:[\s-]*", re.I)
_WORD = re.compile(r"[^\s,;]+")


def read_layout(name: str, variant: Variant) -> Position:
    """Read the named file, or standard input for "-"."""
    source = "Standard input" if name == "-" else quoted(name, limit=200)
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MOST_BYTES + 1) if sys.stdin else b""
        else:
            with Path(name).open("rb") as file:
                data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise TrefoilError(f"{source} cannot be read: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise TrefoilError(f"{source} is over 64 kB, too large to be a layout.")
    return parse_layout(_decoded(data), variant)


def parse_layout(text: str, variant: Variant) -> Position:
    fans: list[Fan] = []
    line_of: dict[Card, int] = {}
    home: Heights | None = None
    for number, typed in enumerate(re.split(r"\r*\n|\r", text), start=1):
        line = unicodedata.normalize("NFKC", typed).translate(_PLAIN).partition("#")[0].strip()
        try:
            if foundations := _FOUNDATIONS.fullmatch(line):
                if home is not None:
                    raise NotationError("The foundations are given twice.")
                home = _parse_foundations(foundations[1])
            elif not _NO_FREECELLS.fullmatch(line) and (fan := _parse_fan(line)):
                fans.append(fan)
                _note_cards(fan, number, line_of)
                _check_size(fans)
        except NotationError as error:
            raise NotationError(f"Line {number}: {error}") from None
    if home is None:
        home = _foundations_of_absent_cards(line_of)
    position = Position(variant, tuple(fans), home)
    _check_whole_deck(position, line_of)
    return position


def layout_text(position: Position) -> str:
    """Text that `parse_layout` reads back."""
    heights = zip(SUITS, position.home, strict=True)
    foundations = " ".join(f"{suit}-{('0' + RANKS)[height]}" for suit, height in heights)
    fans = (" ".join(f"{with_tens(str(card)):>3}" for card in fan) for fan in position.fans if fan)
    return "\n".join([f"Foundations: {with_tens(foundations)}", *fans])


def with_tens(notation: str) -> str:
    return notation.replace("T", "10")


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKED_ENCODINGS.items():
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if b"\0" in data:  # UTF-16 with no mark: an ASCII character's high byte is the zero.
        big_endian = data[::2].count(0) > data[1::2].count(0)
        return data.decode("utf-16-be" if big_endian else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _parse_fan(line: str) -> Fan:
    return tuple(map(_parse_card, _WORD.findall(line.removeprefix(":"))))


def _parse_card(word: str) -> Card:
    try:
        return Card.parse(word.upper().replace("10", "T"))
    except NotationError:
        raise NotationError(
            f"{quoted(word)} is not a card. Cards look like 7S, 10h or Q♥."
        ) from None


def _parse_foundations(text: str) -> Heights:
    heights: dict[str, int] = {}
    for word in _WORD.findall(re.sub(r"\s*-\s*", "-", text)):
        match = re.fullmatch(f"([{SUITS}])-([0{RANKS}])", word.upper().replace("10", "T"))
        if not match:
            raise NotationError(
                f"{quoted(word)} is not a foundation. Foundations look like H-A, C-10 or D-0."
            )
        suit, rank = match.groups()
        if suit in heights:
            raise NotationError(f"The foundation of {SUIT_NAMES[suit]} is given twice.")
        heights[suit] = RANKS.find(rank) + 1
    return tuple(heights.get(suit, 0) for suit in SUITS)


def _note_cards(fan: Fan, number: int, line_of: dict[Card, int]) -> None:
    for card in fan:
        if card in line_of:
            raise NotationError(f"The {card.name} ({card}) is already on line {line_of[card]}.")
        line_of[card] = number


def _check_size(fans: list[Fan]) -> None:
    """A whole layout on one line, or a card on each, would otherwise be solved as it stands."""
    if len(fans) > MOST_FANS:
        raise NotationError(f"A layout has at most {MOST_FANS} fans. Write one fan a line.")
    if len(fans[-1]) > LONGEST_FAN:
        raise NotationError(f"A fan has at most {LONGEST_FAN} cards. Write one fan a line.")


def _foundations_of_absent_cards(line_of: dict[Card, int]) -> Heights:
    if not line_of:
        raise NotationError("The layout has no cards. Write one fan a line, such as: 7S 10H QD")
    return tuple(
        min((card.rank - 1 for card in line_of if card.suit == suit), default=len(RANKS))
        for suit in SUITS
    )


def _check_whole_deck(position: Position, line_of: dict[Card, int]) -> None:
    for card, number in line_of.items():
        if position.is_home(card):
            raise NotationError(
                f"Line {number}: The {card.name} ({card}) is already on its foundation."
            )
    for card in DECK:
        if card not in line_of and not position.is_home(card):
            lowest = Card(position.height(card.suit) + 1, card.suit)
            reason = (
                f"It cannot be home while the {lowest.name} is on line {line_of[lowest]}."
                if lowest in line_of
                else "It is in no fan and not on its foundation."
            )
            raise NotationError(f"The {card.name} ({card}) is missing. {reason}")
