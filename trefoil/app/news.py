"""News: what the player is told without having asked. It stays until it has been seen."""

from datetime import date

from trefoil.app.intents import Intent
from trefoil.app.response import Reply
from trefoil.store.profile import Profile
from trefoil.text.words import Phrase, phrase

VISITS_BEFORE_INSTALL = 3
_POINTS_WORTH_A_BACKUP = 3
_A_WEEK_MS = 7 * 24 * 60 * 60 * 1000
_BACKUP = Reply(phrase("news.erasing"), (phrase("settings.export"), "export"))


class News:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.unread: tuple[Reply, ...] = ()

    def tell(self, line: Phrase, offer: tuple[Phrase, Intent] | None = None) -> None:
        self.unread += (Reply(line, offer),)

    def remove(self, line: Phrase) -> None:
        self.unread = tuple(each for each in self.unread if each.line != line)

    def mark_read(self, count: int) -> None:
        if _BACKUP in self.unread[:count]:
            self._profile.note_backup(is_only_offered=True)
        self.unread = self.unread[count:]

    def offer_to_install(self, today: date) -> None:
        """Count a visit, and make the offer once, to a player who has come back."""
        progress = self._profile.change_progress(lambda so_far: so_far.with_visit(today))
        if progress.visits >= VISITS_BEFORE_INSTALL and "install" not in progress.offers:
            self._profile.change_progress(lambda so_far: so_far.with_offer("install"))
            self.tell(phrase("news.install"), (phrase("button.install"), "install"))

    def offer_backup(self) -> None:
        """Offer a backup, at most once a week, if there is progress that none holds."""
        profile = self._profile
        held, offered_at = profile.last_backup()
        is_due = abs(profile.now() - offered_at) > _A_WEEK_MS and _BACKUP not in self.unread
        if is_due and profile.points() - held >= _POINTS_WORTH_A_BACKUP:
            self.unread += (_BACKUP,)
