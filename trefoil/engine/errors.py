"""What goes wrong with input: a reason as data for the page, and an English message."""

from typing import NamedTuple, Self

# The messages of the library and the command line. The page takes its own from the catalogue.
ENGLISH = {
    "not-a-card": "{text} is not a card.",
    "not-a-move": "{text} is not a move. Moves look like 7S>8S, 7S>F or redeal.",
    "no-such-game": "There is no game called {text}. The games are {games}.",
    "not-a-deal-number": "{text} is not a deal number. Deals run from 1 to {last:,}.",
    "no-such-deal": "There is no deal {text}. Deals run from 1 to {last:,}.",
    "covered": "The {card.name} is covered. Only a top card moves.",
    "already-home": "The {card.name} is already home.",
    "other-home-first": "The {card.name} must go home first.",
    "king-stays": "A king never moves to a fan.",
    "king-needs-empty-fan": "A king moves only to an empty fan.",
    "wrong-host": "The {card.name} builds only on the {host.name}.",
    "wrong-rank": "The {card.name} builds only on {rank}s.",
    "host-covered": "The {card.name} is not on top of a fan.",
    "empty-fan-takes-nothing": "An empty fan takes no card.",
    "empty-fan-takes-kings": "An empty fan takes only a king.",
    "fan-not-empty": "Fan {fan} is not an empty fan.",
    "king-alone": "The {card.name} has a fan to itself already.",
    "no-draw": "This game has no draw.",
    "draw-too-early": "The draw is only for the last round.",
    "draw-spent": "The draw is spent.",
    "draw-needs-covered": "The {card.name} is not a covered card in a fan.",
    "redeal-when-won": "The game is won: there is nothing to redeal.",
    "no-redeal-left": "No redeal is left.",
    "on-line": "Line {line}: {fault}",
    "layout-empty": "The layout has no cards. Write one fan a line, such as: 7S 10H QD",
    "layout-blank-lines": (
        "The blank lines may be empty fans, which would change par. Type a colon for each empty "
        "fan, and remove the other blank lines."
    ),
    "layout-link-has-moves": "This link has moves as well as a layout. Open it in the browser.",
    "layout-other-game": "This layout is of another game: {game}. Choose that game.",
    "layout-too-long": "It is over {most} kB, too large to be a layout.",
    "layout-not-a-card": "{text} is not a card. Cards look like 7S, 10h or Q♥.",
    "layout-not-a-foundation": (
        "{text} is not a foundation. Foundations look like H-A, C-10 or D-0."
    ),
    "layout-foundations-twice": "The foundations are given twice.",
    "layout-foundation-twice": "The foundation of {suit} is given twice.",
    "layout-card-twice": "The {card.name} ({code}) is already on line {line}.",
    "layout-card-in-two-fans": "The {card.name} ({code}) is in it twice.",
    "layout-card-home": "The {card.name} ({code}) is already on its foundation.",
    "layout-card-missing": (
        "The {card.name} ({code}) is missing. It is in no fan and not on its foundation."
    ),
    "layout-card-skipped": (
        "The {card.name} ({code}) is missing. It cannot be home while the {lowest.name} is on "
        "line {line}."
    ),
    "layout-card-absent": (
        "The {card.name} ({code}) is missing. It cannot be home while the {lowest.name} is in a "
        "fan."
    ),
    "layout-too-many-fans": "A layout has at most {most} fans. Write one fan a line.",
    "layout-fan-too-long": "A fan has at most {most} cards. Write one fan a line.",
}


class Fault(NamedTuple):
    """A reason, and the cards, numbers and quoted text that it is about."""

    reason: str
    facts: dict[str, object]

    def __str__(self) -> str:
        return ENGLISH.get(self.reason, self.reason).format(**self.facts)


def fault(reason: str, **facts: object) -> Fault:
    return Fault(reason, facts)


class TrefoilError(ValueError):
    """Input that the game cannot use."""

    fault: Fault

    @classmethod
    def because(cls, reason: str, **facts: object) -> Self:
        return cls.of(Fault(reason, facts))

    @classmethod
    def of(cls, cause: Fault) -> Self:
        error = cls(str(cause))
        error.fault = cause
        return error


class NotationError(TrefoilError):
    """Text that does not name a card, a move, a game or a deal."""


class IllegalMoveError(TrefoilError):
    """A well-formed move that the position does not allow."""


def quoted(text: str, limit: int = 24) -> str:
    """Someone's input, made short and printable enough to repeat in a one-line message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:limit])
    return f'"{shown}..."' if len(text) > limit else f'"{shown}"'
