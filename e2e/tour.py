"""A walk through every screen in one page load, in any language."""

from playwright.sync_api import expect

from tests.lines import trap_of
from trefoil.coach.lessons import LESSONS
from trefoil.engine.variants import VARIANTS

_FOLLOW_HINTS = """async (playIt) => {
  const { dataset } = document.documentElement;
  for (let presses = 0; dataset.round === "open"; presses++) {
    if (presses > 3000) throw new Error("the hints do not end the round");
    const offered = [...document.querySelectorAll("#notice-actions button")];
    const play = offered.find((button) => button.textContent === playIt);
    (play ?? document.querySelector("#toolbar [data-command=hint]")).click();
    await new Promise((done) => setTimeout(done));
  }
}"""
_LESSONS = ("page.menu", "menu.rules", "learn.lessons")
_MENU = (
    ("title.daily",),
    _LESSONS[1:],
    *(("menu.games", name) for name in ("menu.levels", "menu.goto")),
    *((f"menu.{name}",) for name in ("moves", "share", "games", "rules", "settings")),
)


class Tour:
    """Iterating gives each screen's name while it is showing. `words` finds the buttons."""

    def __init__(self, player, words):
        self.player, self.page, self.words = player, player.page, words

    def __iter__(self):
        for part in (self._menus, self._a_poor_game, self._practice, self._a_win, self._relatives):
            for name in part():
                self.player.settle()
                yield name

    def press(self, *keys):
        """As a screen reader does, so that no press is taken for half of a double tap."""
        for key in keys:
            label = self.words(key) if isinstance(key, str) else self.words(key[0], **key[1])
            dialog = self.page.locator("dialog[open]")
            scope = dialog if dialog.count() else self.page.locator("#game")
            named = scope.get_by_role("button", name=label, exact=True)
            found = named if named.count() else scope.get_by_role("button", name=label)
            found.first.dispatch_event("click")
            self.player.wait_for_answer()

    def tap(self, card):
        self.player.card(card).dispatch_event("click")
        self.player.wait_for_answer()

    def follow_hints(self):
        self.page.evaluate(_FOLLOW_HINTS, self.words("button.play-it"))

    def type(self, text):
        self.page.fill("#field", text)
        self.page.locator("dialog form").evaluate("form => form.requestSubmit()")

    def go_to(self, deal):
        self.press("page.menu", "menu.games", "menu.goto")
        self.type(str(deal))
        self.player.expect_hook("deal", deal)

    def _menus(self):
        yield "welcome"
        self.press("page.menu")
        yield "menu"
        for keys in _MENU:
            self.press("button.close", "page.menu", *keys)
            yield keys[-1].removeprefix("menu.").removeprefix("title.")
        self.page.locator("[value=warn]").dispatch_event("click")
        self.press("button.close")

    def _a_poor_game(self):
        self.go_to(2)
        self.tap("9H")
        expect(self.player.dialog).to_be_visible()
        yield "guard"
        self.press("guard.yes")
        self.press(*["page.hint", "button.play-it"] * 9)  # to the first hint with several steps
        for step in (1, 2, 3):
            self.press("page.hint")
            yield f"hint {step}"
        expect(self.page.locator("#arrows text").first).to_be_attached()
        self.page.locator("#goal").dispatch_event("click")
        yield "par"
        self.press("button.close", "page.new-deal")
        yield "leave"
        self.press("leave.no")
        self.player.stock.dispatch_event("click")
        yield "guard, redeal"
        self.press("guard.no")
        self.follow_hints()
        yield "short"
        self.press("button.redeal")
        self.follow_hints()
        yield "par made"
        self.player.stock.dispatch_event("click")
        self.follow_hints()
        self.player.expect_hook("outcome", "lost")
        yield "loss"
        self.press("page.menu", "button.review")
        yield "review"
        self.press("tool.summary")
        yield "summary"
        self.press("button.close", "tool.done", "button.find-better")
        yield "question"
        self.tap("9H")
        yield "try"
        self.tap("TH")
        yield "saved"
        self.press("tool.previous")
        self.press("button.show-better")
        yield "better line"
        self.press("tool.done")

    def _practice(self):
        for number, lesson in enumerate(LESSONS, 1):
            title = self.words(f"lesson.{lesson.name}.title")
            self.press(*_LESSONS, ("learn.lesson", {"number": number, "title": title}))
            yield f"lesson {number}"
        self.tap(trap_of(lesson)[:2])
        yield "trap"
        self.follow_hints()
        yield "lesson done"
        self.press("button.try-puzzle")
        self.player.expect_hook("mode", "puzzle")
        yield "puzzle"
        self.follow_hints()
        yield "puzzle solved"
        self.press("page.menu")
        yield "menu, later"
        self.press("menu.mistakes")
        yield "mistakes waiting"
        self.press("button.close")
        self.press("tool.own-game")

    def _a_win(self):
        self.go_to(1)
        self.follow_hints()
        expect(self.player.dialog).to_be_visible()
        yield "win"
        self.press("button.close")
        yield "won"
        self.press("page.menu", "button.review")
        expect(self.page.locator("#arrows .wrong")).to_be_attached()
        yield "trap avoided"
        self.press("tool.done")
        self.press("page.menu", "menu.statistics")
        yield "statistics"
        self.press("stats.reset")
        yield "reset"
        self.press("button.close")

    def _relatives(self):
        for game in ("the-fan", "three-shuffles-and-a-draw"):
            self.press("page.menu", "menu.games")
            self.page.locator("dialog .list button").nth([*VARIANTS].index(game)).dispatch_event(
                "click"
            )
            self.player.expect_hook("game", game)
            yield game
        self.press(*_LESSONS, "layout.title")
        self.type("QS JS KS\n1H")
        yield "layout"
        self.type("QS JS KS")
        yield "jam"
        self.player.stock.dispatch_event("click")
        yield "draw"
