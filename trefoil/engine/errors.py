"""What goes wrong with input. Each message is a sentence that a player can read."""


class TrefoilError(ValueError):
    """Input that the game cannot use."""


class NotationError(TrefoilError):
    """Text that does not name a card, a move, a game or a deal."""


class IllegalMoveError(TrefoilError):
    """A well-formed move that the position does not allow."""


def quoted(text: str, limit: int = 24) -> str:
    """Someone's input, made short and printable enough to repeat in a one-line message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:limit])
    return f'"{shown}..."' if len(text) > limit else f'"{shown}"'
