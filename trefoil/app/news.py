"""News: what the player is told without having asked. It stays until it has been seen."""

from datetime import date

from trefoil.app.intents import Intent
from trefoil.app.response import Reply
from trefoil.store.profile import Profile
from trefoil.text.words import Phrase, phrase

VISITS_BEFORE_INSTALL = 3


class News:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.unread: tuple[Reply, ...] = ()

    def tell(self, line: Phrase, offer: tuple[Phrase, Intent] | None = None) -> None:
        self.unread += (Reply(line, offer),)

    def mark_read(self, count: int) -> None:
        self.unread = self.unread[count:]

    def offer_to_install(self, today: date) -> None:
        """Count a visit, and make the offer once, to a player who has come back."""
        progress = self._profile.change_progress(lambda so_far: so_far.with_visit(today))
        if progress.visits >= VISITS_BEFORE_INSTALL and "install" not in progress.offers:
            self._profile.change_progress(lambda so_far: so_far.with_offer("install"))
            self.tell(phrase("news.install"), (phrase("button.install"), "install"))

    def warn_of_erasing(self) -> None:
        """Tell a Safari player about the home screen, once."""
        if "erasing" not in (seen := self._profile.settings.tips_seen):
            self.tell(phrase("news.erasing"))
            self._profile.change_settings(tips_seen=(*seen, "erasing"))
