"""Cards that read at a glance, and hands that get the move they meant."""

from playwright.sync_api import expect

from e2e.loading import before_python
from e2e.player import DESKTOP, DOUBLE_TAP_SECONDS, PHONE, link
from e2e.states import PLAIN, STAGE
from scripts.chromium import system_chromium
from tests.device import words_in
from tests.lines import GARDEN
from trefoil.coach.guide import STEPS, WELCOME_DEAL
from trefoil.site import catalogues

LEAST_FELT = """() => {
  const cards = [...document.querySelectorAll(".fan > .card")];
  const gap = (a, b) => Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
  return Math.min(...cards.flatMap((one) => cards
    .filter((other) => other.parentElement !== one.parentElement)
    .map((other) => gap(one.getBoundingClientRect(), other.getBoundingClientRect()))));
}"""  # noqa: E501
STRAY_SUITS = """() => {
  const middle = (part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const ranks = [...document.querySelectorAll(".fan .rank")];
  return [...document.querySelectorAll(".fan .suit")].filter((suit) => {
    const away = (rank) => Math.hypot(...middle(rank).map((at, axis) => at - middle(suit)[axis]));
    return ranks.some((rank) => away(rank) < away(suit.previousElementSibling));
  }).length;
}"""
# The arrows take no presses, unless they are told to.
COVERED_INDICES = """() => {
  document.querySelectorAll(".arrow").forEach((arrow) => (arrow.style.pointerEvents = "auto"));
  return [...document.querySelectorAll(".fan :is(.rank, .suit)")].filter((part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    const shares = [0.1, 0.3, 0.5, 0.7, 0.9];
    return shares.some((across) => shares.some((down) =>
      document.elementFromPoint(x + width * across, y + height * down).closest(".arrow")));
  }).length;
}"""
LINES = """(id) => {
  const text = new Range();
  text.selectNodeContents(document.getElementById(id));
  return text.getClientRects().length;
}"""
SPILLED = """() => [...document.querySelectorAll("#goal, #toolbar, #toolbar button, .stock > .slot")]
  .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1)
  .map((element) => element.textContent)"""  # noqa: E501


def test_each_fan_has_felt_around_it_and_each_suit_is_by_its_rank(stage):
    for size in [(320, 568), (360, 640), (390, 844)]:
        stage.resize(size)
        for fans in ([3] * 16, [3] * 17 + [1]):
            stage.page.evaluate(STAGE, PLAIN | {"fans": fans})
            assert stage.page.evaluate(LEAST_FELT) >= 8, size
            assert stage.page.evaluate(STRAY_SUITS) == 0, size
            assert stage.page.locator(".fan .rank").first.bounding_box()["width"] > size[0] / 16


def test_a_tip_and_the_goal_take_two_lines_in_any_language(stage):
    stage.resize(PHONE)
    tips = [*(f"guide.{step}" for step in STEPS), "tip.tap-in-suit", "tip.tap-any-suit"]
    long = set()
    for words in map(words_in, catalogues.languages()):
        for key in (*tips, "par.meaning-single", "draw.available"):
            texts = {"notice-text": words(key), "goal": words("status.round", home=24, of="52")}
            shown = {"texts": PLAIN["texts"] | texts, "actions": [words("button.just-play")]}
            stage.page.evaluate(STAGE, PLAIN | shown | {"tone": "tip"})
            long |= {texts[name] for name in texts if stage.page.evaluate(LINES, name) > 2}
    assert not long


def test_no_arrow_covers_an_index(phone):
    for names in ([], ["Hint"] * 3):
        phone.visit(link("la-belle-lucie", 1) * bool(names)).press(*names)
        for size in (DESKTOP, (844, 390), PHONE):
            phone.resize(size).settle()
            expect(phone.page.locator(".arrow").first).to_be_attached()
            assert phone.page.evaluate(COVERED_INDICES) == 0, size


def test_a_card_that_is_let_go_on_its_spread_fan_goes_back(phone):
    moves = ["4S>5H", "3C>4S", "2S>3C", "AH>2S"]
    phone.resize((390, 720)).visit(link(GARDEN, 3, moves)).tap_at(*phone.point_on("5H"))
    ace = phone.point_on("AH")
    phone.drag(ace, (ace[0] + 90, ace[1] - 60), phone.point_on("8S"))
    phone.expect_table(3, moves, GARDEN)


def test_a_glowing_redeal_waits_for_python(phone):
    phone.visit(link("trefoil", 24)).tap("2H")
    expect(phone.stock).to_have_attribute("data-due", "true")
    with before_python(phone):
        phone.double_tap_at(*phone.stock_centre())
    phone.expect_table(24, ["2H>F", "redeal"])


def test_a_double_tap_across_the_start_is_one_tap(phone):
    with before_python(phone):
        spot = phone.place_of("3S")
        phone.tap_at(*spot)
    phone.tap_at(*spot, after=DOUBLE_TAP_SECONDS)
    phone.expect_table(WELCOME_DEAL, ["3S>4S"])
    phone.tap("2D")
    phone.expect_table(WELCOME_DEAL, ["3S>4S", "2D>F"])


def test_words_stay_on_their_buttons_with_a_minimum_font_size(browser, phone):
    least = "--blink-settings=minimumFontSize=20"
    with browser.browser_type.launch(executable_path=system_chromium(), args=[least]) as other:
        page = other.new_page(locale="ru")
        page.goto(phone.site_url)
        page.wait_for_selector("[data-state=ready]")
        for width, height in (PHONE, (844, 390)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(SPILLED) == []
