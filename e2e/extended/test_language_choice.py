"""Which catalogue the page takes, and what it shows meanwhile. None of this needs Python."""

import json

import pytest
from playwright.sync_api import expect

from e2e.player import holding
from e2e.pseudo import marked
from e2e.sites import built

UNDO = '[data-text="page.undo"]'


@pytest.fixture(scope="module")
def site():
    extra = tuple(map(marked, ("xa", "xb", "xc-BR")))
    return built(extra_catalogues=extra, language="xb")


@pytest.fixture
def open_page(new_player):
    def tab(locale):
        player = new_player(locale=locale)
        player.page.add_init_script("delete window.WebAssembly")
        return player.page

    return tab


def language_shown(page):
    language = json.loads(page.evaluate("trefoil.catalogue"))["language"]
    assert page.get_attribute("html", "lang") == language
    assert page.title().startswith(f"{language}: ")
    assert page.get_attribute("#toolbar", "aria-label").startswith(f"{language}: ")
    assert page.inner_text(UNDO).startswith(f"{language}: ")
    return language


def test_the_link_beats_the_setting_which_beats_the_browser(open_page, server):
    page = open_page("xa-CA")
    page.goto(server.url)
    assert language_shown(page) == "xa"
    assert [each.name[:8] for each in server.sent if "text/" in each.name] == ["text/xa-"]
    expect(page.get_by_role("alert")).to_contain_text("xa: ")

    page.evaluate("""localStorage["trefoil:settings"] = '{"language": "xb"}'""")
    for query, language in {
        "lang=": "xb",
        "deal=9&amp;LANG=XC-br.": "xc-BR",
        "lang=xc": "xc-BR",
        "lang=tlh": "xb",
    }.items():
        page.goto(f"{server.url}?{query}")
        assert language_shown(page) == language
    page.evaluate("trefoil.followLink('tlh')")
    assert language_shown(page) == "xb", "the setting still beats the browser"


def test_a_language_that_the_game_lacks_gets_the_builds_own(open_page, server, site):
    page = open_page("tlh")
    page.goto(server.url)
    assert language_shown(page) == "xb"
    assert json.loads(site["manifest.webmanifest"])["description"].startswith("xb: ")


def test_no_other_language_shows_while_the_catalogue_is_on_its_way(open_page, server):
    page = open_page("xa")
    with holding(page, "**/text/*"):
        with page.expect_request("**/text/*"):
            page.goto(server.url)
        assert "xb: " not in page.inner_text("main") + page.title()
    assert language_shown(page) == "xa"


def test_a_catalogue_that_stalls_gives_way_to_the_next(open_page, server):
    page = open_page("xa")
    page.add_init_script("""window.waits = [];
      AbortSignal.timeout = () => waits[waits.push(new AbortController()) - 1].signal""")
    page.route("**/text/xa-*", lambda route: None)
    page.goto(server.url)
    page.evaluate("waits[0].abort()")
    assert language_shown(page) == "xb"


def test_with_no_catalogue_at_all_a_failure_still_shows(open_page, server, faults):
    server.files = {"index.html": server.files["index.html"]}
    page = open_page("xa")
    page.goto(server.url)
    expect(page.get_by_role("alert")).to_contain_text("xb: ", use_inner_text=True)
    assert page.get_attribute("html", "lang") == "xb"
    faults.forgive(page)


def test_a_change_of_language_refills_the_page_or_is_refused(open_page, server, faults):
    page = open_page("xa")
    page.goto(server.url)
    page.evaluate("document.getElementById('moves').textContent = 'from Python'")
    page.evaluate("trefoil.useLanguage('xc-BR')")
    assert language_shown(page) == "xc-BR"
    assert page.text_content("#moves") == "from Python"
    page.evaluate("trefoil.useLanguage('')")
    assert language_shown(page) == "xa"

    server.stop()
    assert (
        page.evaluate("trefoil.useLanguage('xb').then(() => 'changed', () => 'refused')")
        == "refused"
    )
    assert language_shown(page) == "xa"
    faults.forgive(page)
