"""The guides, their pictures and advice, and a site with a name of its own."""

import gzip
import json
from functools import cache
from html.parser import HTMLParser
from itertools import islice
from urllib.parse import urldefrag, urljoin, urlsplit
from xml.etree import ElementTree as ET

import pytest

from bench.habits import choices, wins
from tests.device import SITE, Device, formats, text_of
from trefoil import Move, solve
from trefoil.app.links import read_link
from trefoil.coach.players import careless, deal_results
from trefoil.engine.layouts import parse_linked_layout
from trefoil.engine.variants import THE_FAN, VARIANTS
from trefoil.site.assemble import assemble
from trefoil.site.catalogues import languages
from trefoil.site.options import Options
from trefoil.site.sources import PACKAGE
from trefoil.text.words import Words
from trefoil.view.pictures import rules_of

MEASURED = json.loads((PACKAGE / "site/habits.json").read_bytes())
TITLE = 'Ann\'s <b>"fans"</b> & {count} [1] {{style}}'
EACH_GAME = pytest.mark.parametrize("game", VARIANTS.values(), ids=VARIANTS)
PATHS = [f"{code}/{game}" for code in languages() for game in ("", *(f"{e}/" for e in VARIANTS))]


class Page(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(content.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)

    def all(self, wanted, name):
        return [each[name] for tag, each in self.tags if tag == wanted and name in each]


@cache
def hosted():
    options = Options(TITLE, "https://example.com/new", SITE.rstrip("/"), "fr", THE_FAN)
    return assemble(options)


@EACH_GAME
def test_each_pictured_move_is_played_and_each_pictured_refusal_is_refused(game):
    pictured = [rule for rule in rules_of(game) if rule.move and rule.move.card]
    assert {rule.is_allowed for rule in pictured} == {True, False}
    for rule in pictured:
        assert (rule.move in rule.position.legal_moves()) == rule.is_allowed, rule.lines
    assert not rules_of(game)[-1].position.fan_moves()


@EACH_GAME
def test_each_worked_example_is_the_habits_choice_and_wins_where_the_other_move_loses(game):
    measured = MEASURED[game.id]
    assert measured["deals"] >= 10_000 and 4 <= len(measured["habits"]) <= 6
    for name, facts in measured["habits"].items():
        position = parse_linked_layout(facts["layout"], game)
        good, bad = (Move.parse(facts[each]) for each in ("good", "bad"))
        assert choices(position, [name]) == [good] and facts["wins"] > measured["careless"]
        won, lost = (solve(position.play(move)) for move in (good, bad))
        assert won.par == 52 > lost.par and lost.exact


def test_the_measured_player_wins_as_often_as_careless():
    game = VARIANTS["trefoil"]
    easy = [sum(islice(deal_results(careless, game, deal), 20)) for deal in range(1, 301)]
    ours = [wins(game, (), deal) for deal in range(1, 301)]
    assert abs(sum(easy) / 20 - sum(ours)) < 6
    assert all(won for won, count in zip(ours, easy, strict=True) if count == 20)


def test_every_link_leads_somewhere():
    site = hosted()
    for path in ("", *PATHS):
        page = Page(site[f"{path}index.html"])
        ids = {each.get("id") for _, each in page.tags}
        assert {each[1:] for each in page.all("use", "href")} <= ids
        for link in {*page.all("a", "href"), *page.all("link", "href")} - {
            "https://example.com/new"
        }:
            address = urlsplit(urljoin(SITE + path, link))
            name = urldefrag(address._replace(query="").geturl())[0].removeprefix(SITE)
            assert name + "index.html" * (name[-1:] in "/") in site, (path, link)
            if "game=" in address.query:
                assert read_link(f"?{address.query}").variant.id in path
                assert f"lang={path.partition('/')[0]}" in address.query


def test_a_guide_is_small_has_no_script_and_can_be_found():
    site = hosted()
    for path in PATHS:
        content = site[f"{path}index.html"]
        page = Page(content)
        assert len(gzip.compress(content)) < 40_000 and b"<script" not in content
        assert page.all("link", "hreflang") == [*languages(), "x-default"]
        assert page.all("link", "href")[0] == SITE + path
        assert all(each["aria-label"] for _, each in page.tags if each.get("role") == "img")
    listed = [each.text for each in ET.fromstring(site["sitemap.xml"]).iterfind(".//{*}loc")]
    assert listed == [SITE + path for path in ("", *PATHS)]


def test_without_addresses_there_is_no_dead_link():
    site = assemble(Options())
    links = Page(site["en/trefoil/index.html"]).all("a", "href")
    assert "sitemap.xml" not in site and all(each.startswith("../") for each in links)


@EACH_GAME
def test_how_to_play_has_the_guides_sentences_and_links_to_it(game):
    tab = Device().open(f"?game={game.id}&deal=1").press("Menu", "How to play")
    guide = Page(hosted()[f"en/{game.id}/index.html"])
    assert {text_of(each) for each in tab.in_dialog("figcaption")} <= {*guide.texts}
    assert tab.in_dialog("a")[0].attributes["href"] == f"en/{game.id}/#how-to-win"


def test_the_title_is_text_wherever_the_site_is_meant():
    site = hosted()
    for path in ("", "de/", "ru/the-fan/"):
        page = Page(site[f"{path}index.html"])
        assert any(text.endswith(f" | {TITLE}") for text in page.texts)
    assert json.loads(site["manifest.webmanifest"])["name"] == TITLE
    (catalogue,) = (json.loads(site[name]) for name in site if name.startswith("text/en-"))
    words = Words(catalogue, formats)
    assert words("settings.version", version="1") == f"{TITLE} 1."
    named = {key for key, text in catalogue["messages"].items() if "Trefoil" in str(text)}
    assert named == {"game.trefoil", "daily.text", "shared.daily", "fault.link-only-trefoil"}
    assert not [key for key in catalogue["messages"] if key.startswith("guides.")]
