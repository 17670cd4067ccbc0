"""Writing HTML, and filling in the site's templates."""

import base64
import hashlib
import re
from collections.abc import Callable
from html import escape

from trefoil.view.nodes import Node, node

# A tag, or a whole element whose text must stay as it is; a comment; or indentation.
_PARTS = re.compile(
    r'(?s)(?P<tag><(?P<verbatim>script|style|pre|textarea)\b.*?</\2>|<\w(?:"[^"]*"|[^">])*>)'
    r"|<!--.*?-->|(?P<newline>\n)[ \n]+"
)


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


def canonical(address: str) -> tuple[Node, Node]:
    """The tags that give search engines and link previews a page's own address."""
    link = node("link", rel="canonical", href=address)
    return link, node("meta", property="og:url", content=address)


def without_comments(markup: str) -> str:
    """HTML or SVG without its comments and indentation."""
    return _PARTS.sub(r"\g<tag>\g<newline>", markup)


def with_texts(markup: str, text_of: Callable[[str], str]) -> str:
    """Fill each element that has `data-text`, and give `aria-label` to each with `data-label`."""

    def translated(part: re.Match[str]) -> str:
        if part["verbatim"] or not part["tag"]:
            return part[0]
        (name, space, rest), content = part[0].partition(" "), ""
        attributes = dict(re.findall(r'([\w-]+)="([^"]*)"', rest))
        if (key := attributes.get("data-text")) and name == "<meta":
            name += f' content="{escape(text_of(key))}"'
        elif key:
            content = escape(text_of(key), quote=False)
        if key := attributes.get("data-label"):
            name += f' aria-label="{escape(text_of(key))}"'
        return name + space + rest + content

    return _PARTS.sub(translated, without_comments(markup))
