"""The guides: for each language a list of the games, and each game's rules and strategy."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from html import escape
from typing import Any

from trefoil.app.queries import encode_query
from trefoil.coach.explanations import Why, search_why
from trefoil.coach.knowledge import Knowledge
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.engine.variants import VARIANTS, Variant
from trefoil.site import sources
from trefoil.site.catalogues import Catalogue
from trefoil.site.markup import canonical, filled, html, integrity, without_comments
from trefoil.site.options import Options
from trefoil.site.shell import guide_style
from trefoil.solver import finish
from trefoil.solver.winnable import WINNABLE
from trefoil.text.words import LANGUAGE_NAMES, Words, seen
from trefoil.view import pictures
from trefoil.view.coaching import instruction, why
from trefoil.view.nodes import Node, icon, node, text


def words_for(catalogue: Catalogue) -> Words:
    """A language's words, with numbers written from its catalogue, since a build has no Intl."""

    def formats(value: float | date, style: str) -> str:
        if isinstance(value, float):
            number = f"{100 * value:.1f}".removesuffix(".0").replace(".", words("guides.point"))
            return words("guides.percent", number=number)
        return f"{value:,}".replace(",", words("guides.thousands"))

    words = Words(dict(catalogue), formats)
    return words


def titled(key: str, game: Variant, words: Words) -> str:
    """A page's title, with the site's name unless that is the game's."""
    name = words(f"game.{game.id}")
    return words(key, game=name) + (f" | {words.site}" if words.site != name else "")


def guides(every: Sequence[Words], options: Options) -> dict[str, bytes]:
    template, style = without_comments(sources.read("static/guide.html")), guide_style()
    habits = json.loads((sources.PACKAGE / "site/habits.json").read_bytes())
    symbols = re.findall(r'(?s)(<symbol id="([^"]+)".*?</symbol>)', sources.sprite())
    codes, site = [words.language for words in every], {}
    for words, game in ((words, game) for words in every for game in (None, *VARIANTS.values())):
        folder, root = (f"{game.id}/", "../../") if game else ("", "../")
        path, name = f"{words.language}/{folder}", words(f"game.{(game or options.game).id}")
        list_title = f"{words('guides.list')} | {words.site}"
        title = titled("guides.title", game, words) if game else list_title
        about = words("guides.description", game=name) if game else words("guides.intro")
        parts = _guide(game, habits[game.id], words) if game else _list(words, "")
        main, footer = html(*parts), html(*_footer(codes, root, folder, words, options))
        texts = {"language": words.language, "title": title, "description": about, "root": root}
        texts |= {"site": words.site, "image": (options.site_url or root) + "preview.png"}
        values = {key: escape(value) for key, value in texts.items()} | {
            "links": html(*_addresses(path, folder, codes, options)),
            "style": style,
            "style_hash": integrity(style.encode()),
            "sprite": "".join(code for code, id_ in symbols if f'"#{id_}"' in main + template),
            "main": main,
            "footer": footer,
        }
        site[f"{path}index.html"] = filled(template, values).encode()
    if options.site_url:
        site["sitemap.xml"] = _sitemap(["", *(e.removesuffix("index.html") for e in site)], options)
    return site


def offline_page(words: Words) -> str:
    """The page that stands in for a guide with no network. The service worker adds a <base>."""
    size = node("meta", name="viewport", content="width=device-width")
    head = size, node("meta", name="color-scheme", content="light dark"), node("title", words.site)
    link = node("p", node("a", words("button.play"), href=f"./?lang={words.language}"))
    page = node("html", *head, node("h1", words.site), text(words("guides.offline")), link)
    return html(page._replace(attributes={"lang": words.language}))


def _play(game: Variant, root: str, words: Words, **fields: str) -> str:
    return f"{root}?{encode_query({'game': game.id, **fields, 'lang': words.language})}"


def _guide(game: Variant, measured: dict[str, Any], words: Words) -> Iterator[Node]:
    name, deals = words(f"game.{game.id}"), measured["deals"]
    play = node("a", words("button.play"), href=_play(game, "../../", words), class_="play")
    careless = measured["careless"] / deals
    yield node("h1", words("guides.heading", game=name))
    yield text(f"{words('guides.intro')} {words(f'guides.about.{game.id}')}", "lead")
    yield play
    yield node("h2", words("menu.rules"), id="rules")
    yield from (pictures.figure(rule, words) for rule in pictures.rules_of(game))
    yield node("h2", words("rules.strategy"), id="how-to-win")
    shuttles = game.building == "any suit"
    yield text(f"{words('guides.method', deals=deals)} {words('guides.no-shuttling') * shuttles}")
    for habit, facts in measured["habits"].items():
        worth = words("guides.worth", before=careless, after=facts["wins"] / deals)
        heading, _, reason = words(f"guides.habit.{_wording(habit, game)}").partition("\n")
        example = _example(game, facts, words)
        yield node("section", node("h3", heading), text(reason), example, text(worth, "worth"))
    yield node("h2", words("guides.odds"), id="odds")
    together = words("guides.together", share=measured["together"] / deals) * (not shuttles)
    yield text(f"{words(f'game.{game.id}.about', share=WINNABLE[game.id])} {together}")
    yield play
    yield from _list(words, "../", game)


def _wording(habit: str, game: Variant) -> str:
    """The end of a habit's key in the catalogue. Which builds are free depends on the game."""
    if habit == "free" and game.uses_empty_fans:
        return "free-kings"
    return "free-any-suit" if habit == "free" and game.building == "any suit" else habit


@cache
def _why(position: Position, move: Move) -> Why:
    return finish(search_why(Knowledge(), position, move))


def _example(game: Variant, facts: dict[str, Any], words: Words) -> Node:
    position = parse_linked_layout(facts["layout"], game)
    good, bad = Move.parse(facts["good"]), Move.parse(facts["bad"])
    link = _play(game, "../../", words, layout=facts["layout"])
    reason = _why(position, bad)
    cause = "" if reason.kind == "plain" else why(reason, bad, words.twofold)[0]
    caption = node(
        "figcaption",
        text(words("guides.good", step=seen(instruction(good, words.twofold)))),
        text(words("guides.bad", step=seen(f"{instruction(bad, words.twofold)} {cause}"))),
        node("p", node("a", words("guides.try"), href=link)),
    )
    return node("figure", pictures.table(position, words, good.card), caption, class_="example")


def _list(words: Words, up: str, but: Variant | None = None) -> Iterator[Node]:
    yield node("h2", words("guides.others")) if but else node("h1", words("guides.list"))
    if not but:
        yield text(words("guides.intro"), "lead")
    items = []
    for game in (each for each in VARIANTS.values() if each != but):
        link = node("a", icon("clover"), words(f"game.{game.id}"), href=f"{up}{game.id}/")
        items.append(node("li", link, text(words(f"guides.about.{game.id}"))))
    yield node("ul", *items, class_="games")


def _footer(
    codes: list[str], root: str, folder: str, words: Words, options: Options
) -> Iterator[Node]:
    if options.issues_url:
        yield node("p", node("a", words("menu.report"), href=options.issues_url))
    links = (
        node("a", LANGUAGE_NAMES.get(code, code), href=f"{root}{code}/{folder}", lang=code)
        for code in codes
        if code != words.language
    )
    yield node("nav", *links, aria_label=words("settings.language"))


def _addresses(path: str, folder: str, codes: list[str], options: Options) -> Iterator[Node]:
    if site := options.site_url:
        yield from canonical(site + path)
        for name, code in (*zip(codes, codes, strict=True), ("x-default", options.language)):
            yield node("link", rel="alternate", hreflang=name, href=f"{site}{code}/{folder}")


def _sitemap(paths: list[str], options: Options) -> bytes:
    urls = (node("url", node("loc", options.site_url + path)) for path in paths)
    listed = node("urlset", *urls, xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{html(listed)}\n'.encode()
