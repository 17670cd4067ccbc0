"""Everything fits, can be hit and can be read, at every size."""

import json
import math
from itertools import cycle, islice, product

import pytest
from playwright.sync_api import expect

from e2e.loading import open_without_python
from e2e.player import LAYOUT, SETTLED, link
from e2e.states import (
    COACHED,
    DIALOGS,
    FAULTS_BY_STATE,
    PLAIN,
    SCREEN_FAULTS,
    STAGE,
    TABLES,
    WORDY,
    saying,
)
from scripts.chromium import system_chromium
from tests.device import words_in
from tests.lines import GARDEN, longest_fan, to_a_loss
from trefoil.site import catalogues
from trefoil.view.scenes.ending import fitted

SIZES = [
    (360, 560), (360, 640), (390, 844), (640, 300), (844, 390), (720, 450),
    (700, 701), (820, 1180), (899, 800), (900, 600), (1024, 600), (1440, 900), (2560, 1300),
]  # fmt: skip

FAULTS = """(smallestIndex) => {
  const faults = [], page = document.documentElement;
  const all = (css) => [...document.querySelectorAll(css)].filter((e) => e.checkVisibility());
  const name = (element) => element.dataset.card ?? element.dataset.pile ?? element.textContent;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("scrolls");
  for (const element of all(".card, .stock, #notice button, #toolbar button")) {
    const box = element.getBoundingClientRect();
    const frame = (element.closest("#table") ?? page).getBoundingClientRect();
    const over = Math.max(
      frame.left - box.left, frame.top - box.top,
      box.right - frame.right, box.bottom - frame.bottom);
    if (over > 0.5) faults.push(`${name(element)} is cut off`);
    const target = element.matches(":not(.card), .card:last-child");
    if (target && Math.min(box.width, box.height) < 43.9) faults.push(`${name(element)} is small`);
  }
  for (const card of all(".fan > .card")) {
    for (const sign of card.querySelectorAll(".rank, .suit")) {
      const { left, top, width, height } = sign.getBoundingClientRect();
      const tooSmall = sign.matches(".rank") && height < smallestIndex;
      if (tooSmall) faults.push(`${name(card)} has an index of ${height}`);
      const corners = [[.25, .2], [.75, .2], [.25, .8], [.75, .8]];
      const at = ([x, y]) => document.elementFromPoint(left + x * width, top + y * height);
      if (corners.some((corner) => at(corner) !== card)) faults.push(`${name(card)} is hidden`);
    }
  }
  return faults;
}"""
SETTLED_FAULTS = f"async (index) => (await ({SETTLED})(), ({FAULTS})(index))"

# The smallest, and the edges at which the screen changes shape.
WIDTHS = [256, 308, 360, 576, 699, 700, 900, 1100, 1920]
HEIGHTS = [256, 300, 480, 599, 600, 1180]


def resize(player, size, font_size=16):
    player.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": font_size}})
    player.page.set_viewport_size({"width": size[0], "height": size[1]})


def faults_at_each_size(player, smallest_index, sizes=SIZES):
    found = {}
    for width, height in sizes:
        player.page.set_viewport_size({"width": width, "height": height})
        found[width, height] = player.call(SETTLED_FAULTS, smallest_index)
    return {size: faults for size, faults in found.items() if faults}


@pytest.mark.parametrize(
    "query",
    [
        link("trefoil", 1),
        link("trefoil", 9, ["AC>2C", "redeal"]),
        link("la-belle-lucie", 1),
        link(GARDEN, 1),
    ],
    ids=["trefoil", "17 fans", "la-belle-lucie", GARDEN],
)
def test_every_game_fits(phone, query):
    assert not faults_at_each_size(phone.visit(query), smallest_index=10)


def test_the_left_handed_layout_fits_and_is_mirrored(phone):
    phone.visit(link("la-belle-lucie", 1)).switch("Left-handed layout")
    assert phone.button("Undo").bounding_box()["x"] < phone.button("Menu").bounding_box()["x"]
    assert phone.stock_centre()[0] < 60
    assert not faults_at_each_size(phone, smallest_index=10)


def test_the_loss_panel_fits(phone):
    phone.visit(link("trefoil", 2, to_a_loss()))
    assert not faults_at_each_size(phone, 9)
    for size in [(640, 300), (360, 300)]:
        resize(phone, size)
        assert not phone.page.evaluate(SCREEN_FAULTS)


def test_a_fan_of_any_length_shows_every_card(phone):
    deal, moves = longest_fan()
    phone.visit(link(GARDEN, deal, moves))
    # In one go, since drawing each step would cost more than measuring it.
    each_step = f"""([command, steps]) => Array.from({{ length: steps }}, () => {{
      const found = [JSON.stringify(({LAYOUT})()), ({FAULTS})(6)];
      document.querySelector(`#toolbar [data-command=${{command}}]`).click();
      return found;
    }})"""
    for size, command in zip(SIZES, cycle(["undo", "redo"])):
        resize(phone, size)
        phone.settle()
        faults_by_table = dict(phone.page.evaluate(each_step, [command, len(moves) + 1]))
        assert [*faults_by_table.values()] == [[]] * (len(moves) + 1), size


def test_a_long_fan_spreads_to_full_size_on_a_tap(phone):
    phone.visit(link(GARDEN, *longest_fan())).tap_at(*phone.point_on("9D"))
    phone.settle()
    assert phone.card("9D").locator(".rank").first.bounding_box()["height"] > 19
    assert phone.card("6D").bounding_box()["y"] > 0


@pytest.mark.parametrize(
    ("size", "insets"),
    [
        ((390, 844), {"top": 47, "bottom": 34}),
        ((844, 390), {"left": 47, "right": 47, "bottom": 21}),
    ],
)
def test_nothing_lies_under_a_notch(phone, size, insets):
    player = phone.resize(size)
    player.devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    player.visit(link("la-belle-lucie", 1))
    assert not faults_at_each_size(player, smallest_index=10, sizes=[size])
    for part in player.page.locator("#status, #table, #notice, #toolbar").all():
        box = part.bounding_box()
        assert box["x"] >= insets.get("left", 0) and box["y"] >= insets.get("top", 0)
        assert box["x"] + box["width"] <= size[0] - insets.get("right", 0) + 0.5
        assert box["y"] + box["height"] <= size[1] - insets["bottom"] + 0.5


def test_every_state_fits_every_window_at_every_font_size(stage):
    """Each window takes the next few states and the next font size, and the smallest take all."""
    states = TABLES | DIALOGS
    names, font_sizes = cycle(states), cycle([16, 32, 16, 24, 16, 28, 20])
    cases = [(size, next(font_sizes), 2) for size in product(WIDTHS, HEIGHTS)]
    smallest = [((256, 256), 16), ((256, 256), 32), ((308, 256), 32), ((180, 320), 16)]
    found = {}
    for size, font_size, count in cases + [(*case, len(states)) for case in smallest]:
        resize(stage, size, font_size)
        chosen = {name: states[name] for name in islice(names, count)}
        found[size, font_size] = stage.page.evaluate(FAULTS_BY_STATE, chosen)
    assert not {case: faults for case, faults in found.items() if faults}


def test_any_number_of_fans_is_centred_and_shows_every_card(stage):
    margins = """() => {
      const box = (element) => element.getBoundingClientRect();
      const fans = [...document.querySelectorAll(".fan:not([hidden]) > .slot")].map(box);
      const middles = fans.map((fan) => fan.left + fan.width / 2);
      return Math.min(...middles) + Math.max(...middles);
    }"""
    for size in [(360, 640), (844, 390), (820, 1180), (1440, 900)]:
        resize(stage, size)
        middles = []
        for count in (1, 2, 4, 5, 6, 7, 9, 10, 13, 16, 17, 18):
            fans = [15, *[2] * (count - 1)] if count > 6 else [27, *[5] * (count - 1)]
            root = {"largeIndex": count % 2 == 0}
            stage.page.evaluate(STAGE, PLAIN | {"fans": fans, "root": root})
            assert not stage.page.evaluate(FAULTS, 5), (size, count)
            middles.append(stage.page.evaluate(margins) / 2)
        assert max(middles) - min(middles) < 1
        spread = PLAIN | {"fans": [*[1] * 17, 27], "spread": 17}
        assert not stage.page.evaluate(FAULTS_BY_STATE, {"spread": spread}), size


def measured(stage, measure, states):
    """What a script gives in each state."""
    each = f"(states) => states.map((state) => (({STAGE})(state), ({measure})()))"
    return stage.page.evaluate(each, list(states))


def test_no_card_moves_as_the_words_around_the_table_change(stage):
    boxes = """() => [...document.querySelectorAll("#table, .card")]
      .map((element) => JSON.stringify(element.getBoundingClientRect())).join()"""
    named = PLAIN | {"texts": PLAIN["texts"] | {"title": "Three Shuffles and a Draw"}}
    later = {"moves": "1,234 moves", "clock": "1:02:03", "goal": "24 von höchstens 52"}
    small = [(256, 256), (320, 480), (360, 300), (360, 400), (500, 320), (640, 300)]
    usual = [(360, 640), (390, 844), (640, 360), (844, 390), (820, 1180), (1440, 900)]
    for size, font_size in [*product(small + usual, [16]), ((360, 640), 32), ((1440, 900), 32)]:
        resize(stage, size, font_size)
        found = {}
        for mode in ("game", "lesson", "puzzle"):
            states = [
                saying(named, "", mode=mode),
                saying(named, "word " * 200, ["Find a better move"] * 4, "panel", mode=mode),
                saying(named | {"texts": named["texts"] | later}, "Yes", ["Collect"], mode=mode),
            ]
            found[mode] = set(measured(stage, boxes, states))
        assert len(set.union(*found.values())) == 1, (size, font_size)
        modes = [saying(PLAIN, "", mode=mode) for mode in ("game", "review")]
        assert len(set(measured(stage, boxes, modes))) == 1, (size, font_size)


def test_the_coachs_words_and_buttons_show_whole_without_scrolling(stage):
    cut = """() => [...document.querySelectorAll("#notice, #notice-text, #notice button")]
      .filter((e) => e.scrollHeight > e.clientHeight + 1).map((e) => e.textContent)"""
    small = [(360, 300), (360, 400), (360, 640), (390, 844), (667, 375), (844, 390)]
    for size in [*small, (1440, 900)]:
        resize(stage, size)
        assert not any(measured(stage, cut, COACHED.values())), size
        assert not stage.page.evaluate(FAULTS_BY_STATE, COACHED), size


def longest_losses(language):
    """The notice for each cause of a loss, with the widest figures and buttons."""
    words, figures = words_in(language), {"number": 188, "count": 28, "par": 48}
    traps = words("end.traps", avoided=28, met=28)
    messages = catalogues.compiled(language)["messages"]
    causes = [key for key in messages if key.startswith(("slip.", "verdict."))]
    buttons = [words(f"button.{name}") for name in ("find-better", "go-back", "todays-deal")]
    for over, cause in product(("end.game-over", "end.conceded"), causes):
        text = fitted(words(over), words(cause, **figures), traps).text
        assert words(cause, **figures) in text
        yield saying(PLAIN, text, buttons, "panel", outcome="lost", lang=language)


def test_every_loss_is_read_whole_and_moves_no_card(stage):
    whole = """() => {
      const [table, notice] = ["table", "notice"].map((id) => document.getElementById(id));
      const { x, y, width } = notice.firstElementChild.getBoundingClientRect();
      const isOnTop = notice.contains(document.elementFromPoint(x + width / 2, y + 4));
      const scrolls = [notice, ...notice.children].some((e) => e.scrollHeight > e.clientHeight + 4);
      return [table.clientWidth, table.clientHeight, isOnTop && !scrolls];
    }"""
    sizes = [(360, 300), (360, 640), (667, 375), (844, 390), (1440, 900)]
    for size, language in product(sizes, catalogues.languages()):
        resize(stage, size)
        states = [PLAIN | {"root": {"outcome": "playing", "lang": language}}]
        playing, *over = measured(stage, whole, [*states, *longest_losses(language)])
        assert over == [[*playing[:2], True]] * len(over), (size, language)


def test_a_fan_of_six_can_be_read_in_a_split_window(stage):
    for size, count in product([(360, 300), (360, 400), (360, 480)], [16, 18]):
        resize(stage, size)
        stage.page.evaluate(STAGE, PLAIN | {"fans": [6, *[2] * (count - 1)]})
        faults = stage.page.evaluate(FAULTS, 10)
        # No card here can be of a thumb's size.
        assert not [fault for fault in faults if not fault.endswith("is small")], size


def test_the_move_count_and_par_stay_in_sight_beside_any_name(stage):
    lost = """() => ["moves", "goal"].filter((id) => {
      const part = document.getElementById(id), text = new Range();
      text.selectNodeContents(part);
      const [inner, outer] = [text, part].map((each) => each.getBoundingClientRect());
      return inner.right > Math.min(outer.right, innerWidth) + 1 || inner.bottom > outer.bottom + 1;
    })"""
    garden = {
        "title": "Super Flower Garden",
        "number": "#116738",
        "goal": "24 of 52+ home this round",
    }
    states = [PLAIN, WORDY, PLAIN | {"texts": PLAIN["texts"] | garden | {"moves": "123 moves"}}]
    for size in [(360, 300), (360, 640), (390, 844), (844, 390)]:
        resize(stage, size)
        assert not any(measured(stage, lost, states)), size


def test_few_fans_have_larger_cards_and_a_redeal_leaves_the_foundations_alone(stage):
    widths = (
        """() => [".fan", ".foundation"].map((css) => document.querySelector(css).offsetWidth)"""
    )
    for size in [(360, 640), (390, 844), (844, 390), (1440, 900)]:
        resize(stage, size)
        tables = (PLAIN | {"fans": [3] * count} for count in (16, 7, 3))
        (full, some, few), homes = zip(*measured(stage, widths, tables), strict=True)
        assert few >= some > full * 1.15 and len(set(homes)) == 1, size


def test_small_courts_have_portraits_and_large_cards_their_own_faces(stage):
    portraits = stage.page.locator(".card > img")
    sources = "all => Object.fromEntries(all.map((e) => [e.parentNode.dataset.card, e.src]))"
    expect(portraits).to_have_count(12)
    before = portraits.evaluate_all(sources)
    assert {card[0] for card in before} == set("JQK") and len(set(before.values())) == 12
    assert not stage.page.locator(".card use").count()

    stage.page.evaluate("document.documentElement.dataset.fourColours = true")
    expect(stage.card("JD").locator("img")).not_to_have_attribute("src", before["JD"])
    after = portraits.evaluate_all(sources)
    assert {card[1] for card in before if before[card] != after[card]} == set("CD")

    resize(stage, (1440, 900))
    expect(stage.page.locator(".card > .face")).to_have_count(52)
    expect(stage.card("QH").locator('[href="#court-QH"]')).to_have_count(2)
    expect(stage.card("7D").locator('[href="#suit-D"]')).to_have_count(7 + 1)


def test_text_follows_the_browsers_font_size(stage):
    def heights(size, font_size):
        resize(stage, size, font_size)
        parts = stage.page.locator("#notice-text, #staged textarea, #title, #toolbar button")
        return parts.evaluate_all("all => all.map(e => parseFloat(getComputedStyle(e).fontSize))")

    stage.page.evaluate(STAGE, TABLES["hint"] | {"dialog": DIALOGS["every block"]["dialog"]})
    for size in [(390, 844), (1440, 900)]:
        usual, doubled = heights(size, 16), heights(size, 32)
        title, notice, *tools, field = (b / a for a, b in zip(usual, doubled, strict=True))
        assert min(notice, field) > 1.8 and min(title, *tools) > 1.5, size


def test_automatic_dark_mode_leaves_the_light_theme_alone(stage):
    stage.page.evaluate("document.documentElement.dataset.theme = 'light'")
    stage.expect_hook("look", "light")
    card = stage.page.locator(".fan > .card:last-child").first.bounding_box()
    paper = {"x": card["x"] + 5, "y": card["y"] + card["height"] - 8, "width": 2, "height": 2}
    before = stage.page.screenshot(clip=paper)
    stage.devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert stage.page.screenshot(clip=paper) == before


def test_page_zoom_keeps_everything_on_the_screen(browser, server, tmp_path):
    """Real zoom is a preference of the profile, which counts in powers of 1.2."""
    preferences = {"partition": {"default_zoom_level": {"x": math.log(1.15, 1.2)}}}
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default/Preferences").write_text(json.dumps(preferences))
    with browser.browser_type.launch_persistent_context(
        tmp_path,
        executable_path=system_chromium(),
        channel="chromium",  # the whole browser: the headless shell has no preferences
        viewport={"width": 1280, "height": 800},
    ) as context:
        page = context.new_page()
        open_without_python(page, server)
        assert page.evaluate("innerWidth") == round(1280 / 1.15)
        assert not page.evaluate(FAULTS_BY_STATE, TABLES)
