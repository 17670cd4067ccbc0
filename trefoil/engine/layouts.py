"""Layouts: tables with no deal number, as people really type them and as links hold them."""

import re
import unicodedata

from trefoil.engine.cards import DECK, KING, RANKS, SUITS, Card, Suit
from trefoil.engine.errors import NotationError, fault, quoted
from trefoil.engine.moves import MOST_FANS
from trefoil.engine.rules import Fan, Heights, Position
from trefoil.engine.variants import VARIANTS, Variant, variant_named

MOST_KB = 64
LONGEST_FAN = 15  # Three dealt cards, the last a king, and a queen-to-ace run on it.
_STRAY_BLANKS = 3  # So many blank lines may end any file.

# Suit signs become letters. Byte-order marks, zero-width spaces, the selectors that make a sign an
# emoji, and DOS's end-of-file mark are invisible, so they go, as do a spreadsheet's quotes.
_PLAIN = str.maketrans(
    "♣♧♦♢♥♡♠♤‐–—−", "CCDDHHSS----", '\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\x1a"'
)
# Cyrillic, then Greek, capitals that look like a rank or a suit. Those that only sound like one,
# such as sigma, are not guessed at.
_LOOK_ALIKES = str.maketrans(
    "\u0410\u0421\u041d\u0408\u041a\u0405\u0422\u0391\u0397\u039a\u03a4", "ACHJKSTAHKT"
)
# These are compiled on first use, which spares each start of the page 5 ms.
_FOUNDATIONS = r"(?i)(?:foundations?|founds?|decks?)\b\s*:?(.*)"
# Freecell Solver prints this line for every game, even those with no cells.
_NO_FREECELLS = r"(?i)(?:freecells|fc)\s*:[\s-]*"
_ROW_LABEL = r"(?i)(?:\[\s*\d+\s*\]|\(\d+\)|(?:fan\s*)?\d+\s*[.):])?\s*:?"
_LINKED = r"(?:\S*[?&](?:layout|puzzle|mistake)=|(?=\S*-))([^\s:&?#]+)(?:&\S*)?"
_WORD = r"[^\s,;]+"
_CARD = r"(?:10|.).?"


def parse_layout(text: str, variant: Variant) -> Position:
    """Read Freecell Solver's board text: an optional line of foundations, then one fan a line.

    It also reads a link to a layout, the layout of one, and all that `trefoil solve` prints.
    """
    if len(text) > MOST_KB * 1024:
        raise NotationError.because("layout-too-long", most=MOST_KB)
    words = _plain(text).split()
    if len(words) == 1 and (linked := re.fullmatch(_LINKED, words[0])):
        if game := re.search(r"[?&]game=([\w-]+)", text):
            _check_game(variant_named(game[1]), variant)
        if re.search(r"[?&]moves=\w", text):
            raise NotationError.because("layout-link-has-moves")
        return parse_linked_layout(linked[1], variant)
    lines = _lines(text, variant)
    return _parse_lines(lines, _blanks_that_are_fans(lines), variant)


def with_blanks_as_fans(text: str, variant: Variant) -> Position | None:
    """The text's other reading, if it has one: blank lines among its fans are empty fans."""
    lines = _lines(text, variant)
    fans = [number for number, line in enumerate(lines, 1) if _is_fan(_without_comment(line))]
    if not (fans and variant.uses_empty_fans) or _blanks_that_are_fans(lines):
        return None
    last = len(lines) if len(lines) - fans[-1] > _STRAY_BLANKS else fans[-1]
    blanks = [at for at in range(fans[0], last + 1) if not re.search(_WORD, lines[at - 1])]
    spaced_out = len(blanks) + len(fans) > MOST_FANS and len(blanks) <= len(fans)
    if not blanks or spaced_out:
        return None
    return _parse_lines(lines, set(blanks[: MOST_FANS - len(fans)]), variant)


def _check_game(named: Variant, variant: Variant) -> None:
    if named != variant:
        raise NotationError.because("layout-other-game", game=named.name)


def _parse_lines(lines: list[str], empty_fans: set[int], variant: Variant) -> Position:
    fans: list[Fan] = []
    line_of: dict[Card, int] = {}
    home: Heights | None = None
    for number, typed in enumerate(lines, start=1):
        line = _without_comment(typed)
        try:
            if foundations := re.fullmatch(_FOUNDATIONS, line):
                if home is not None:
                    raise NotationError.because("layout-foundations-twice")
                home = _parse_foundations(foundations[1])
            elif _is_fan(line) or number in empty_fans:
                words = re.findall(_WORD, re.sub(_ROW_LABEL, "", line, count=1))
                fan = tuple(card for word in words for card in _parse_cards(word))
                _add_fan(fan, fans, variant)
                _note_cards(fan, number, line_of)
        except NotationError as error:
            raise NotationError.because("on-line", line=number, fault=error.fault) from None
    return _whole_table(variant, fans, home, line_of)


def parse_linked_layout(text: str, variant: Variant) -> Position:
    """Fans joined by "-", such as KCTHQS-JHKH-QHKS."""
    if len(text) > MOST_KB * 1024:
        raise NotationError.because("layout-too-long", most=MOST_KB)
    fans: list[Fan] = []
    cards: dict[Card, int] = {}
    for part in re.sub(r"[\s,]", "", _plain(text)).split("-"):
        fan = _parse_cards(part)
        _add_fan(fan, fans, variant)
        for card in fan:
            if card in cards:
                raise NotationError.because("layout-card-in-two-fans", card=card, code=str(card))
            cards[card] = 0
    return _whole_table(variant, fans, None, cards)


def home_below(cards: list[Card]) -> Heights:
    """The foundations that hold, of each suit, all that is below its lowest card here."""
    return tuple(min((c.rank - 1 for c in cards if c.suit == s), default=KING) for s in SUITS)


def linked_layout(position: Position) -> str:
    return "-".join("".join(map(str, fan)) for fan in position.fans_in_use)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def _lines(text: str, variant: Variant) -> list[str]:
    """The lines, without the title and the answer that `trefoil solve` prints around a layout."""
    lines = re.sub(r"(?<!\r)\r+\n", "\n", _plain(text)).splitlines()
    if answers := [at for at, line in enumerate(lines) if line.lstrip().startswith("Par: ")]:
        second_table = [line for line in lines[answers[0] :] if _is_heading(line.strip())]
        lines = "\n".join(lines[: answers[0]]).rstrip().splitlines() + second_table
    for place, line in enumerate(lines):
        for each in VARIANTS.values():
            if line.strip().partition(", deal ")[0] == each.name:
                _check_game(each, variant)
                lines[place] = "#"
    return lines


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


def _is_heading(line: str) -> bool:
    return bool(re.fullmatch(_FOUNDATIONS, line) or re.fullmatch(_NO_FREECELLS, line))


def _is_fan(line: str) -> bool:
    return bool(re.search(_WORD, line)) and not _is_heading(line)


def _blanks_that_are_fans(lines: list[str]) -> set[int]:
    """The blank lines' numbers, if they make up a full table: PySolFC writes empty fans so."""
    blanks: set[int] = set()
    fans = 0
    for number, typed in enumerate(lines, start=1):
        line = _without_comment(typed)
        if not re.search(_WORD, typed):
            blanks.add(number)
        elif _is_fan(line):
            fans += 1
        elif _is_heading(line) and not fans:
            blanks.clear()  # the table starts below its heading
    return blanks if fans + len(blanks) == MOST_FANS else set()


def _notation(word: str) -> str:
    return word.upper().translate(_LOOK_ALIKES).replace("10", "T")


def _parse_cards(word: str) -> Fan:
    """One card, or several run together. A word with no card in it is named whole."""
    cards, others = [], []
    for part in re.findall(_CARD, word):
        try:
            cards.append(Card.parse(_notation(part)))
        except NotationError:
            others.append(part)
    if others:
        raise NotationError.because("layout-not-a-card", text=quoted(others[0] if cards else word))
    return tuple(cards)


def _parse_foundations(text: str) -> Heights:
    heights: dict[str, int] = {}
    for word in re.findall(_WORD, re.sub(r"\s*[-:]\s*", "-", text)):
        match = re.fullmatch(f"([{SUITS}])-([0{RANKS}])", _notation(word))
        if not match:
            raise NotationError.because("layout-not-a-foundation", text=quoted(word))
        suit, rank = match.groups()
        if suit in heights:
            raise NotationError.because("layout-foundation-twice", suit=Suit(suit))
        heights[suit] = RANKS.find(rank) + 1
    return tuple(heights.get(suit, 0) for suit in SUITS)


def _note_cards(fan: Fan, number: int, line_of: dict[Card, int]) -> None:
    for card in fan:
        if card in line_of:
            line = line_of[card]
            raise NotationError.because("layout-card-twice", card=card, code=str(card), line=line)
        line_of[card] = number


def _add_fan(fan: Fan, fans: list[Fan], variant: Variant) -> None:
    """Add a fan. The limits refuse a whole layout on one line, or a card on each."""
    if fan or variant.uses_empty_fans:
        fans.append(fan)
    if len(fans) > MOST_FANS:
        raise NotationError.because("layout-too-many-fans", most=MOST_FANS)
    if len(fan) > LONGEST_FAN:
        raise NotationError.because("layout-fan-too-long", most=LONGEST_FAN)


def _whole_table(
    variant: Variant, fans: list[Fan], home: Heights | None, line_of: dict[Card, int]
) -> Position:
    """The layout as a last round, if no card is missing. A link's cards are on line 0."""
    if home is None:
        if not line_of:
            raise NotationError.because("layout-empty")
        home = home_below(list(line_of))
    position = Position(variant, tuple(fans), home, variant.rounds)
    for card, number in line_of.items():
        if position.is_home(card):
            twice = fault("layout-card-home", card=card, code=str(card))
            raise NotationError.because("on-line", line=number, fault=twice)
    for card in DECK:
        if card not in line_of and not position.is_home(card):
            raise _missing(card, Card(position.height(card.suit) + 1, card.suit), line_of)
    return position


def _missing(card: Card, lowest: Card, line_of: dict[Card, int]) -> NotationError:
    code = str(card)
    if lowest not in line_of:
        return NotationError.because("layout-card-missing", card=card, code=code)
    if line := line_of[lowest]:
        reason = "layout-card-skipped"
        return NotationError.because(reason, card=card, code=code, lowest=lowest, line=line)
    return NotationError.because("layout-card-absent", card=card, code=code, lowest=lowest)
