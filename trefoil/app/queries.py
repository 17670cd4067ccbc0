"""Query strings. With what it imports, urllib.parse would cost every player 45 kB."""

import re


def encode_query(fields: dict[str, str]) -> str:
    return "&".join(f"{name}={_escaped(value)}" for name, value in fields.items())


def unescaped(text: str) -> str:
    def unescape(match: re.Match[str]) -> str:
        return bytes.fromhex(match[0].replace("%", "")).decode(errors="replace")

    return re.sub(r"(?:%[0-9A-Fa-f]{2})+", unescape, text.replace("+", " "))


def _escaped(text: str) -> str:
    def escape(match: re.Match[str]) -> str:
        return "%" + match[0].encode(errors="replace").hex("%").upper()

    return re.sub(r"[^A-Za-z0-9_.~-]+", escape, text)
