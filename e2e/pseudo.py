"""Made-up languages."""

import re
import string

from trefoil.site import catalogues


def marked(code):
    """English in which the texts of the first paint begin with the code."""
    english = catalogues.compiled("en")
    messages = {
        key: f"{code}: {text}" if key.startswith("page.") else text
        for key, text in english["messages"].items()
    }
    return english | {"language": code, "messages": messages}


_ACCENTED = str.maketrans(
    string.ascii_letters, "àƀçđéƒĝĥîĵķļɱñôþɋŕšţûṽŵẋýžÀƁÇĐÉƑĜĤÎĴĶĻṀÑÔÞǪŔŠŢÛṼŴẊÝŽ"
)
# Placeholders, and the names of a card's forms.
_NOT_WORDS = re.compile(r"(\{.*?\}|\|\w+=)")


def stretched(code):
    """English that is 40% longer, and has no plain letter left."""

    def longer(words):
        grown = (words[at] * (1 + (at % 5 in (1, 3))) for at in range(len(words)))
        return "".join(grown).translate(_ACCENTED).replace("  ", " à")

    def stretch(text):
        if isinstance(text, list):
            return [*map(stretch, text)]
        parts = _NOT_WORDS.split(text)
        return "".join(part if at % 2 else longer(part) for at, part in enumerate(parts))

    english = catalogues.compiled("en")
    messages = {key: stretch(text) for key, text in english["messages"].items()}
    return english | {"language": code, "messages": messages}
