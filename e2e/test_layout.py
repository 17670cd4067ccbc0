"""Everything fits, can be hit and can be read, at every size."""

import pytest

from e2e.player import link
from tests.lines import GARDEN, longest_fan, to_a_loss

SIZES = [
    (360, 560), (360, 640), (390, 844), (640, 300), (844, 390), (720, 450),
    (700, 701), (820, 1180), (899, 800), (900, 600), (1024, 600), (1440, 900), (2560, 1300),
]  # fmt: skip

FAULTS = """(smallestIndex) => {
  const faults = [], page = document.documentElement;
  const all = (css) => [...document.querySelectorAll(css)].filter((e) => e.checkVisibility());
  const name = (element) => element.dataset.card ?? element.dataset.pile ?? element.textContent;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("scrolls");
  for (const element of all(".card, .stock, #game button")) {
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


def faults_at_each_size(player, smallest_index, sizes=SIZES):
    found = {}
    for width, height in sizes:
        player.page.set_viewport_size({"width": width, "height": height})
        player.settle()
        found[width, height] = player.page.evaluate(FAULTS, smallest_index)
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
    assert not faults_at_each_size(phone.visit(link("trefoil", 2, to_a_loss())), smallest_index=9)


def test_a_fan_of_any_length_shows_every_card(phone):
    deal, moves = longest_fan()
    phone.visit(link(GARDEN, deal, moves))
    for _ in moves:
        assert not faults_at_each_size(phone, smallest_index=6)
        phone.page.keyboard.press("u")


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
def test_nothing_lies_under_a_notch(new_player, size, insets):
    player = new_player(size)
    player.devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    player.visit(link("la-belle-lucie", 1))
    assert not faults_at_each_size(player, smallest_index=10, sizes=[size])
    for part in player.page.locator("#status, #table, #notice, #toolbar").all():
        box = part.bounding_box()
        assert box["x"] >= insets.get("left", 0) and box["y"] >= insets.get("top", 0)
        assert box["x"] + box["width"] <= size[0] - insets.get("right", 0) + 0.5
        assert box["y"] + box["height"] <= size[1] - insets["bottom"] + 0.5
