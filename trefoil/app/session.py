"""The player's own game: which it is, its clock, and when it is saved and counted."""

from datetime import date
from typing import Any

from trefoil.app.clock import Clock
from trefoil.engine.game import Game, dealt
from trefoil.engine.variants import TREFOIL, Variant
from trefoil.store.attempt import Attempt
from trefoil.store.fields import after
from trefoil.store.help import note_help
from trefoil.store.profile import Profile
from trefoil.store.saved_games import MOST_KEPT
from trefoil.store.saves import CLOSED, FRESH, GIVEN, LEFT, OPEN, Save
from trefoil.store.stats import Stats


class Session:
    """Keeps the player's `attempt` in step with play. Nothing is stored of one that is untouched.

    With nothing to resume, it opens on the given deal.
    """

    def __init__(
        self, profile: Profile, deal: int, variant: Variant = TREFOIL, level: str = ""
    ) -> None:
        self.profile, self._games, self._clock = profile, profile.games, Clock(profile.now)
        current = self._games.current_id()
        attempt = self._games.open(current) if current else None
        self.is_current = attempt is not None  # the plain address resumes this game
        self._is_touched = False  # it is to become current at the next save
        self.attempt: Attempt = (
            attempt
            or next(filter(None, (self._games.open(s.id) for s in self._games.saves())), None)
            or self.new_attempt(dealt(variant, deal), winnable=True, level=level)
        )

    @property
    def is_own_win(self) -> bool:
        """Whether the table is won, and did not come that way in a link."""
        return self.attempt.game.position.is_won and self.attempt.save.status != GIVEN

    # The clock

    @property
    def milliseconds(self) -> int:
        return self.attempt.save.milliseconds + self._clock.elapsed

    @property
    def is_ticking(self) -> bool:
        return self._clock.is_running

    def run_clock(self, running: bool) -> None:
        """Say whether the player is at the table. The clock runs only in an unfinished game."""
        self._clock.run(running and self.attempt.save.is_unfinished)
        if not self.is_ticking:
            self.note_time()

    def tick(self) -> None:
        """Count the time since the last tick, so that a sleep can be told from play."""
        self.run_clock(self.is_ticking)

    def note_time(self) -> None:
        """Put the clock's time into the save."""
        self.attempt.change(milliseconds=self.attempt.save.milliseconds + self._clock.take())

    # What happens in the game

    def note_move(self) -> tuple[str, ...]:
        """Take in a move or a redo. Counts a win, and returns the personal bests that it sets."""
        attempt = self.attempt
        attempt.note_edit()
        self._touch()
        if attempt.save.status in (FRESH, LEFT):
            attempt.change(status=OPEN)
        if not (attempt.game.position.is_won and attempt.save.status == OPEN):
            return ()
        self.run_clock(False)
        self._recall_help(attempt)
        attempt.change(status=CLOSED, lost=False)
        before = self.profile.stats()
        self._count(attempt)
        return _bests(before, self.profile.stats(), attempt.save.variant_id)

    def note_undo(self) -> None:
        """Take in an undo, or any other step back."""
        if self.attempt.note_edit():
            self.attempt.change(lost=False)  # until the app says so again
            self._touch()

    def note_help(self) -> None:
        """Mark the deal as helped, for good. A win that is already counted stays as it is."""
        save = self.attempt.save
        if not (save.helped and self.attempt.stored):
            note_help(self.profile.storage, save.variant_id, save.deal)
        if self.attempt.change(helped=save.helped or save.status != CLOSED) or not save.touched:
            self._touch()

    def note(self, **facts: Any) -> None:
        """Take in what a search has found. A loss counts at once, until this same game is won."""
        if self.attempt.change(**facts):
            save = self.attempt.save
            if save.lost and save.status == OPEN:
                self._count(self.attempt)

    def _count(self, attempt: Attempt) -> None:
        attempt.change(uncounted=self.profile.count(attempt.result()))

    def _recall_help(self, attempt: Attempt) -> None:
        save = attempt.save
        if save.status != CLOSED and self.profile.was_helped(save.variant_id, save.deal):
            attempt.change(helped=True)

    def _touch(self) -> None:
        """Make this the game that was played last."""
        self.note_time()
        others = () if self.is_current else self._games.saves()
        last = max(save.touched for save in (self.attempt.save, *others))
        self.attempt.change(touched=after(self.profile.now(), last))
        self._is_touched = True

    def prepare_for_reload(self) -> None:
        """Make a stored game current again, if another tab has taken that place."""
        if self.attempt.stored and not self.is_current:
            self._touch()

    def save(self) -> None:
        """Store the game if it has changed: one read and one write."""
        attempt = self.attempt
        if attempt.save.uncounted:
            attempt.change(uncounted=self.profile.count(attempt.save.uncounted))
        if attempt.stored or self._is_touched:
            self._games.put(attempt)
        if self._is_touched and not self.is_current:
            self._games.make_current(attempt.save.id)
            self.is_current = True
        self._is_touched = False

    # Finding a game

    def new_attempt(self, game: Game, **facts: Any) -> Attempt:
        """An attempt that is not stored yet. `facts` are fields of its save."""
        attempt = Attempt.new(self.profile.new_id(), game, **facts)
        self._recall_help(attempt)
        return attempt

    def attempt_at(self, game: Game, daily: date | None = None) -> Attempt:
        """The kept attempt that a link or a day stands for, even if it is over, or a new one."""
        self._games.forget()
        start = (game.variant.id, game.deal, " ".join(map(str, game.moves)))
        kept = [
            save
            for save in self._games.saves()
            if (save.variant_id, save.deal, save.link_moves) == start
            and daily in (None, save.daily)
        ]
        begun = [save for save in kept if save.status != FRESH and (daily or save.status != LEFT)]
        return (
            self._first_of(begun)
            or (self._games.open_daily(daily) if daily else None)
            or self._first_of([save for save in kept if save.status == FRESH])
            or self.new_attempt(game, winnable=daily is not None, daily=daily)
        )

    def latest(self, variant: Variant) -> Attempt | None:
        """The game of that variant that was last on the table."""
        return self._first_of([s for s in self._games.saves() if s.variant_id == variant.id])

    def _first_of(self, saves: list[Save]) -> Attempt | None:
        return next(filter(None, (self._open(save.id) for save in saves)), None)

    def _open(self, save_id: str) -> Attempt | None:
        return self.attempt if self.attempt.save.id == save_id else self._games.open(save_id)

    # Changing the game on the table

    def restart(self) -> None:
        """Go back to the deal's start, in the same game. Once that is won, it is a new game."""
        old, game = self.attempt.save, self.attempt.game
        if old.status in (CLOSED, GIVEN):
            facts = {"winnable": old.winnable, "daily": old.daily, "level": old.level}
            self.switch_to(self.new_attempt(dealt(game.variant, game.deal), **facts))
        else:
            game.seek(0)
            self.note_undo()

    def resume(self, save_id: str) -> bool:
        """Put a kept game on the table; False if it is gone or cannot be read."""
        if attempt := self._open(save_id):
            self.switch_to(attempt)
        return attempt is not None

    def visit(self, attempt: Attempt) -> None:
        """Open a link's game. Until that is played, one in progress stays the current game."""
        link = attempt.save
        if link.link_moves and not link.touched:
            saves = self._games.saves()
            if not any(save.continues(link._replace(origin=save.origin)) for save in saves):
                note_help(self.profile.storage, link.variant_id, link.deal)
        if self.attempt.save.status == OPEN and not link.touched:
            self._lay_out(attempt)
        else:
            self.switch_to(attempt)

    def switch_to(self, attempt: Attempt) -> None:
        """Put another game on the table. Those of its variant that are over are cleared away."""
        self._lay_out(self.attempt if attempt.save.id == self.attempt.save.id else attempt)
        self._games.forget()
        self._touch()
        self.save()  # before anything is cleared away
        self.profile.count_waiting_results()
        ours = self.attempt.save
        for save in self._games.saves():
            if save.variant_id == ours.variant_id and save.id != ours.id and not save.is_unfinished:
                self.profile.clear_away(save)

    def walk_away_to(self, attempt: Attempt) -> None:
        """Give up the game on the table for another. If it is unfinished, that is a loss."""
        if self.attempt.save.status == OPEN:
            self.run_clock(False)
            self._give_up(self.attempt)
        self.switch_to(attempt)

    def _give_up(self, attempt: Attempt) -> None:
        if not attempt.save.lost:
            self._count(attempt)
        attempt.change(status=LEFT)
        self._games.put(attempt)

    def _lay_out(self, attempt: Attempt) -> None:
        self.run_clock(False)
        self.save()
        self._recall_help(attempt)
        self.attempt, self.is_current = attempt, False

    def to_drop(self) -> Save | None:
        """The game to give up before another is added, if MOST_KEPT are unfinished."""
        unfinished = self.profile.unfinished()
        others = [save for save in unfinished if save.id != self.attempt.save.id]
        return others[-1] if len(unfinished) >= MOST_KEPT else None

    def drop(self, save_id: str) -> None:
        """Give up a kept game that is not on the table. It counts as a loss."""
        if attempt := self._games.open(save_id):
            self._give_up(attempt)
            self.profile.clear_away(attempt.save)

    # Other tabs and devices

    def catch_up(self) -> bool:
        """Follow what another tab has stored; True if that has changed this game."""
        attempt, save = self.attempt, self.attempt.save
        self.profile.refresh()
        self.is_current = self._games.current_id() == save.id
        text = self._games.text_of(save.id)
        if text == attempt.stored_text:
            return False
        if text and (stored := self._games.open(save.id)):
            self.run_clock(False)
            self.attempt = stored
            return True
        # It was cleared away, or the storage was emptied. Only a game in progress is put back.
        attempt.note_stored(None)
        has_ended = save.status == OPEN and self.profile.has_ended(save)
        if has_ended:
            attempt.change(status=LEFT)
        elif save.is_unfinished:
            self._touch()
        return has_ended

    def after_import(self) -> None:
        """Follow an import. On an untouched table, open the game that was played last."""
        self.catch_up()
        unfinished = self.profile.unfinished()
        is_untouched = self.attempt.save.status == FRESH
        if not (unfinished and is_untouched and self.resume(unfinished[0].id)):
            self._touch()  # so that a reload still opens this one


def _bests(before: Stats, now: Stats, variant_id: str) -> tuple[str, ...]:
    """Which of "time", "moves" and "streak" have been beaten. A first win beats nothing."""
    old, new = before.total(variant_id), now.total(variant_id)
    beaten = {
        "time": old.best_milliseconds not in (None, new.best_milliseconds),
        "moves": old.fewest_moves not in (None, new.fewest_moves),
        "streak": 0 < before.streak(variant_id).best < now.streak(variant_id).best,
    }
    return tuple(name for name, is_beaten in beaten.items() if is_beaten)
