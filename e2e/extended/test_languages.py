"""Every screen, in a pseudo-language: nothing is outside the catalogue, and nothing is cut off."""

from e2e.pseudo import stretched
from e2e.sites import built
from e2e.states import SCREEN_FAULTS
from e2e.tour import Tour
from tests.device import formats
from trefoil.text.words import Words

# Greek, so that Intl's dates have no Latin letters either.
CODE = "el"
# Keys, the names of languages and of the site, the version and typed text are the same everywhere.
PLAIN_WORDS = """() => {
  const shown = [...document.querySelectorAll("title, body *")].filter(
    (element) => !element.closest("script, noscript, [hidden], kbd, option, #start-up, #brand"));
  const generated = (element) => ["::before", "::after"].map(
    (part) => getComputedStyle(element, part).content.match(/"(.*)"/)?.[1]);
  const { version } = document.documentElement.dataset;
  return shown.flatMap((element) => [
    ...[...element.childNodes].map((node) => node.nodeValue),
    ...["aria-label", "aria-valuetext", "title"].map((name) => element.getAttribute(name)),
    ...generated(element),
  ]).filter((text) => /[a-z]{2}/i.test(text?.replace(version, "").replace("Trefoil", "") ?? ""));
}"""
STOCK_SPILLS = """() => {
  const slot = document.querySelector(".stock .slot");
  return slot.scrollWidth > slot.clientWidth + 1 || slot.scrollHeight > slot.clientHeight + 1;
}"""


def test_every_screen_is_from_the_catalogue_and_fits_when_it_is_longer(new_player, server):
    pseudo = stretched(CODE)
    server.files = built(extra_catalogues=(pseudo,))
    player, found = new_player(locale=CODE).visit(), {}
    for screen in Tour(player, Words(pseudo, formats)):
        faults = player.page.evaluate(PLAIN_WORDS) + player.page.evaluate(SCREEN_FAULTS)
        found[screen] = faults + ["the stock spills"] * player.page.evaluate(STOCK_SPILLS)
    assert len(found) > 35
    assert not [f"{screen}: {faults}" for screen, faults in found.items() if faults]
