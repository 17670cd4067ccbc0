"""The language of a damaged link, from the first view until another takes its place."""

import re

from playwright.sync_api import expect

NOTE_THE_FIRST_VIEW = """new MutationObserver(() => {
  if (document.documentElement.dataset.state !== "ready") return;
  window.firstView ??= document.getElementById("toolbar").textContent;
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });"""
RUSSIAN = "[\u0400-\u04ff]+"


def russian_in(page):
    """Anywhere, seen or not, but for the language's own name."""
    return re.findall(RUSSIAN, re.sub("<option.*?</option>", "", page.content()))


def test_python_mends_the_language_and_a_change_leaves_nothing_of_it(phone):
    page = phone.page
    page.add_init_script(NOTE_THE_FIRST_VIEW)
    phone.visit("?deal=1&amp;LANG=%20ru.")
    assert re.search(RUSSIAN, page.evaluate("firstView"))
    assert page.url.endswith("deal=1&lang=ru")

    phone.tap("2C")
    expect(page.locator("#announcer")).to_contain_text(re.compile(RUSSIAN))
    phone.press("Меню", "Настройки")
    phone.dialog.locator("select").select_option("en")
    expect(phone.dialog).to_contain_text("Settings")
    assert russian_in(page) == []
