"""Cards are seen to travel, and end where the game says they are."""

from e2e.player import layout_of
from tests.lines import played
from trefoil.coach.guide import WELCOME_DEAL

# What is true as the tap's handlers return, and at the start of the very next frame.
WATCH_A_TAP = """(name) => {
  const card = document.querySelector(`[data-card="${name}"]`);
  const top = () => card.getBoundingClientRect().top;
  const before = top();
  window.watched = new Promise((done) => addEventListener("pointerup", () => {
    const hooks = [card.dataset.in, card.dataset.depth];
    const moves = document.getElementById("moves");
    requestAnimationFrame(() => done({ hooks, before, first: top(), moves: moves.textContent }));
  }, { once: true }));
}"""
TAP_AND_UNDO_AT_ONCE = """() => addEventListener("pointerup", () => {
  document.querySelector("#toolbar [data-command=undo]").click();
}, { once: true })"""


def test_the_first_frame_of_a_move(phone):
    phone.visit().with_motion()
    the_meter_of_par_gives_the_cards_nothing_to_restyle(phone)
    input_that_comes_before_that_frame_is_not_lost(phone)
    a_tapped_card_has_its_hooks_at_once_and_has_moved_in_the_first_frame(phone)
    phone.press("Menu", "How to play", "Lessons", "Your own cards")
    phone.dialog.get_by_role("textbox").fill("QH9SJS-KHTS-JHKSQS")
    phone.press("Play")
    a_press_before_a_moves_first_frame_is_on_the_pile_that_the_card_leaves(phone)


def a_tapped_card_has_its_hooks_at_once_and_has_moved_in_the_first_frame(player):
    player.page.evaluate(WATCH_A_TAP, "2D")
    player.tap("2D")
    seen = player.page.evaluate("watched")
    player.settle()
    landed = player.card("2D").bounding_box()
    assert seen["hooks"] == ["foundation-D", "1"]
    assert seen["moves"] == "0 moves", "the rest of the page should wait for that frame"
    assert landed["y"] < seen["first"] < seen["before"] - 5
    assert landed == player.card("AD").bounding_box()


def the_meter_of_par_gives_the_cards_nothing_to_restyle(phone):
    filled = "(element) => getComputedStyle(element).getPropertyValue('--filled')"
    assert phone.page.locator("#goal").evaluate(filled)
    assert not phone.card("2D").evaluate(filled)


def input_that_comes_before_that_frame_is_not_lost(phone):
    before = phone.card("2D").bounding_box()
    phone.page.evaluate(TAP_AND_UNDO_AT_ONCE)
    phone.tap("2D")
    phone.settle()
    assert phone.layout() == layout_of(played(WELCOME_DEAL, []).position)
    assert phone.card("2D").bounding_box() == before
    assert phone.button("Redo").is_enabled()


def a_press_before_a_moves_first_frame_is_on_the_pile_that_the_card_leaves(phone):
    tap_twice_at_once = """(x, y) => {
      const card = document.elementFromPoint(x, y);
      for (const type of ["pointerdown", "pointerup", "pointerdown", "pointerup"]) {
        const how = { clientX: x, clientY: y, isPrimary: true, bubbles: true };
        card.dispatchEvent(new PointerEvent(type, how));
      }
    }"""
    phone.settle()
    phone.call(tap_twice_at_once, *phone.place_of("JS"))
    assert [*map(phone.pile_of, ("JS", "9S"))] == ["fan-3", "foundation-S"]
