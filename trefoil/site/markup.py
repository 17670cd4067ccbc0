"""Writing HTML. It is rewritten as a parser sees it, so no value or script is touched."""

import base64
import hashlib
import re
from collections.abc import Callable
from html import escape
from html.parser import HTMLParser

from trefoil.view.nodes import Node

_Attributes = list[tuple[str, str | None]]
_VERBATIM = ("script", "style", "pre", "textarea")


def html(*parts: Node | str) -> str:
    written = []
    for part in parts:
        if isinstance(part, str):
            written.append(escape(part, quote=False))
            continue
        attributes = "".join(f' {name}="{escape(text)}"' for name, text in part.attributes.items())
        rest = "" if part.tag in ("link", "meta") else f"{html(*part.children)}</{part.tag}>"
        written.append(f"<{part.tag}{attributes}>{rest}")
    return "".join(written)


def filled(template: str, values: dict[str, str]) -> str:
    return re.sub(r"\{\{(\w+)\}\}", lambda match: values[match[1]], template)


def integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def without_comments(markup: str) -> str:
    """HTML or SVG without its comments and indentation."""
    return _Compactor().rewritten(markup)


def with_texts(markup: str, text_of: Callable[[str], str]) -> str:
    """Fill each element that has `data-text`, and give `aria-label` to each with `data-label`."""
    return _Translator(text_of).rewritten(markup)


class _Compactor(HTMLParser):
    def __init__(self) -> None:
        super().__init__(convert_charrefs=False)
        self.parts: list[str] = []
        self._verbatim = 0

    def rewritten(self, markup: str) -> str:
        self.feed(markup)
        self.close()
        return "".join(self.parts)

    def handle_starttag(self, tag: str, attrs: _Attributes) -> None:
        self.parts.append(self.get_starttag_text() or "")
        self._verbatim += tag in _VERBATIM

    def handle_startendtag(self, tag: str, attrs: _Attributes) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self.parts.append(f"</{tag}>")
        self._verbatim -= tag in _VERBATIM

    def handle_data(self, data: str) -> None:
        self.parts.append(data if self._verbatim else re.sub(r"\n[ \n]+", "\n", data))

    def handle_entityref(self, name: str) -> None:
        self.parts.append(f"&{name};")

    def handle_charref(self, name: str) -> None:
        self.parts.append(f"&#{name};")

    def handle_decl(self, decl: str) -> None:
        self.parts.append(f"<!{decl}>")


class _Translator(_Compactor):
    def __init__(self, text_of: Callable[[str], str]) -> None:
        super().__init__()
        self._text_of = text_of

    def handle_starttag(self, tag: str, attrs: _Attributes) -> None:
        super().handle_starttag(tag, attrs)
        if key := dict(attrs).get("data-label"):
            self._add_attribute(tag, "aria-label", key)
        if key := dict(attrs).get("data-text"):
            if tag == "meta":
                self._add_attribute(tag, "content", key)
            else:
                self.parts.append(escape(self._text_of(key), quote=False))

    def _add_attribute(self, tag: str, name: str, key: str) -> None:
        rest = self.parts.pop()[len(tag) + 1 :]
        self.parts.append(f'<{tag} {name}="{escape(self._text_of(key))}"{rest}')
