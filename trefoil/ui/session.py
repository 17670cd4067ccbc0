"""Which game is on the table, its clock, and when it is saved and counted."""

from datetime import date

from trefoil.engine.variants import Variant
from trefoil.game import Game
from trefoil.store.attempt import CLOSED, FRESH, OPEN, Attempt
from trefoil.store.profile import Profile

# A first visit's deal. It is winnable, opens with a card that can go home, and needs a redeal.
WELCOME_DEAL = 18
# For each variant. Every stored game is replayed at start-up, so their number has a limit.
MOST_KEPT_WAITING = 20


class Session:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        stored = profile.attempts()
        self.attempt = stored[0] if stored else self.new_attempt(Game(WELCOME_DEAL), winnable=True)
        # A game that a link opens does not displace one in progress until it is played.
        self.is_visiting = False
        self._ticking_since: int | None = None

    @property
    def game(self) -> Game:
        return self.attempt.game

    @property
    def milliseconds(self) -> int:
        since = self._ticking_since
        running = 0 if since is None else max(0, self.profile.now() - since)
        return self.attempt.milliseconds + running

    @property
    def is_ticking(self) -> bool:
        return self._ticking_since is not None

    def run_clock(self, running: bool) -> None:
        self.attempt.milliseconds = self.milliseconds
        self._ticking_since = self.profile.now() if running else None

    def new_attempt(self, game: Game, *, winnable: bool, daily: date | None = None) -> Attempt:
        given = " ".join(map(str, game.moves))
        status = CLOSED if game.position.is_won else FRESH  # someone else's win does not count
        return Attempt(self.profile.new_id(), game, winnable, daily, given, status, bool(given))

    def attempt_at(self, game: Game, daily: date | None = None) -> Attempt:
        """The stored attempt that a link or a day stands for, or else a new one."""
        new = self.new_attempt(game, winnable=daily is not None, daily=daily)
        for stored in self.profile.attempts():
            same_deal = (stored.game.variant, stored.game.deal) == (game.variant, game.deal)
            same_start = stored.link_moves == new.link_moves
            if same_deal and same_start and daily in (None, stored.daily):
                return stored
        return new

    def latest(self, variant: Variant) -> Attempt | None:
        return next((a for a in self.profile.attempts() if a.game.variant == variant), None)

    def visit(self, attempt: Attempt) -> None:
        """Open a link's game. One in progress stays the game that the plain address resumes."""
        if self.attempt.status == OPEN and attempt.status != OPEN and not attempt.touched:
            self.is_visiting, self.attempt = True, attempt
        else:
            self.switch_to(attempt)

    def switch_to(self, attempt: Attempt) -> None:
        """Put another game on the table. The one that was there keeps, if it is in progress."""
        if self.is_ticking:
            self.save()
        if attempt.id == self.attempt.id:
            attempt = self.attempt  # the stored copy's clock is behind
        stored = self.profile.attempts()
        self.attempt, self.is_visiting, self._ticking_since = attempt, False, None
        attempt.touched = max(each.touched for each in [attempt, *stored])
        self.save()
        self._clear_away([other for other in stored if other.id != attempt.id])

    def _clear_away(self, others: list[Attempt]) -> None:
        """Of this variant's other games, keep only those that can still be played on."""
        rivals = [other for other in others if other.game.variant == self.game.variant]
        stats = self.profile.stats()
        for age, other in enumerate(rivals):
            over = other.status != OPEN or other.lost or stats.has_result(other)
            if over or age >= MOST_KEPT_WAITING:
                if other.status == OPEN:
                    self.profile.record(other)
                self.profile.remove_attempt(other)

    def walk_away_to(self, attempt: Attempt) -> None:
        """Give up the game on the table for another. If it had begun, that is a loss."""
        self._close()
        self.save()
        self.switch_to(attempt)

    def note_move(self) -> None:
        """The player has changed the position."""
        self.is_visiting = False
        if self.attempt.status == FRESH:
            self.attempt.status = OPEN
        if self.game.position.is_won:
            self._close()
        self.save()

    def note_help(self) -> None:
        self.is_visiting, self.attempt.helped = False, True
        self.save()

    def note_outcome(self, outcome: str) -> None:
        if self.attempt.lost != (outcome == "lost"):
            self.attempt.lost = outcome == "lost"
            self.save()

    def _close(self) -> None:
        self.run_clock(False)
        if self.attempt.status == OPEN:
            self.profile.record(self.attempt)
            self.attempt.status = CLOSED

    def save(self) -> None:
        if not self.is_visiting:
            self.run_clock(self.is_ticking)
            # Never backwards, so the last game played is the latest even if the clock was reset.
            self.attempt.touched = max(self.profile.now(), self.attempt.touched + 1)
            self.profile.save_attempt(self.attempt)

    def catch_up(self) -> bool:
        """Follow what another tab or device did with this same game; True if it did anything."""
        stored = self.profile.attempt(self.attempt.id)
        if stored and stored.touched > self.attempt.touched:
            self.attempt, self._ticking_since = stored, None
            return True
        if self.attempt.status == OPEN and self.profile.stats().has_result(self.attempt):
            # It was ended elsewhere. To play on from here is a new attempt.
            self.run_clock(False)
            self.profile.remove_attempt(self.attempt)
            self.attempt.id, self.attempt.status = self.profile.new_id(), FRESH
            return True
        return False
