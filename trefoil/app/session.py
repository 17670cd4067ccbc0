"""The player's own game: which it is, its clock, and when it is saved and counted."""

from datetime import date
from typing import Any

from trefoil.app.clock import Clock
from trefoil.engine.game import Game, dealt
from trefoil.engine.variants import Variant
from trefoil.store.attempt import Attempt
from trefoil.store.fields import after
from trefoil.store.help import note_help
from trefoil.store.profile import Profile
from trefoil.store.saved_games import GAME, MOST_KEPT
from trefoil.store.saves import CLOSED, FRESH, GIVEN, LEFT, OPEN, Save


class Session:
    """Keeps the player's `attempt` in step with play. Nothing is stored of one that is untouched.

    With nothing to resume, or if told not to, it opens on the given deal.
    """

    def __init__(
        self, profile: Profile, first: Game, level: str = "", resumes: bool = True
    ) -> None:
        self.profile, self._games, self._clock = profile, profile.games, Clock(profile.now)
        self.attempt = Attempt.new(profile.new_id(), first, winnable=True, level=level)
        self.is_current = False  # the plain address resumes this game
        self._is_touched = False  # it is to become current at the next save
        if resumes:
            current = self._open(self._games.load(GAME + self._games.current_id()))
            self.attempt, self.is_current = current or self.latest() or self.attempt, bool(current)
            if not current:
                self._recall_help(self.attempt)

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
        if elapsed := self._clock.take():
            self.attempt.change(milliseconds=self.attempt.save.milliseconds + elapsed)

    # What happens in the game

    def note_move(self) -> tuple[str, ...]:
        """Take in a move or a redo. Counts a win, and returns the personal bests that it sets."""
        attempt = self.attempt
        attempt.note_edit()
        attempt.change(played=self.profile.now())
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
        return self.profile.stats().bests_since(before, attempt.save.variant_id)

    def note_undo(self) -> None:
        """Take in an undo, or any other step back."""
        if self.attempt.note_undo():
            self.attempt.change(lost=False, played=self.profile.now())  # lost if the app says so
            self._touch()

    def note_help(self) -> None:
        """Mark the deal as helped, for good. A win that is already counted stays as it is."""
        save = self.attempt.save
        if not (save.helped and self.attempt.stored):
            note_help(self.profile.storage, save.variant_id, save.deal)
        if self.attempt.change(helped=save.helped or save.status != CLOSED) or not save.touched:
            self._touch()

    def note_findings(self, **facts: Any) -> None:
        """Set fields of the save that a search has found. A loss counts until this game is won."""
        attempt = self.attempt
        if attempt.change(**facts) and attempt.save.lost and attempt.save.status == OPEN:
            self._count(attempt)

    def _count(self, attempt: Attempt) -> None:
        attempt.change(uncounted=self.profile.count(attempt.result()))

    def _recall_help(self, attempt: Attempt) -> None:
        """Mark a game as helped if its deal has had help, in any game or tab."""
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

    def make_current(self) -> None:
        """Make this game current again, if another tab has taken that place."""
        if self.attempt.save.touched and self.attempt.save.status != LEFT and not self.is_current:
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
        new = self.new_attempt(game, winnable=daily is not None, daily=daily)
        return self._open(self._games.find(new.save, self.attempt.save.id)) or new

    def latest(self, variant: Variant | None = None) -> Attempt | None:
        """The game that was last on the table, of that variant or of any."""
        saves = (s for s in self._games.saves() if not variant or s.variant_id == variant.id)
        return next(filter(None, map(self._open, saves)), None)

    def _open(self, save: Save | None) -> Attempt | None:
        return self.attempt if save and save.id == self.attempt.save.id else self._games.open(save)

    # Changing the game on the table

    def restart(self) -> None:
        """Go back to the deal's start, in the same game. Once that is won, it is a new game."""
        old, game = self.attempt.save, self.attempt.game
        if old.status in (CLOSED, GIVEN):
            facts = {"winnable": old.winnable, "daily": old.daily, "level": old.level}
            facts["undone"] = bool(old.daily)  # a day's deal is one game, however often it is begun
            self.switch_to(self.new_attempt(dealt(game.variant, game.deal), **facts))
        else:
            game.seek(0)
            self.note_undo()

    def resume(self, save: Save | None) -> bool:
        """Put a kept game on the table; False if it is gone or cannot be read."""
        if attempt := self._open(save):
            self.switch_to(attempt)
        return attempt is not None

    def visit(self, attempt: Attempt) -> None:
        """Open a link's game. Until that is played, one in progress stays the current game."""
        link = attempt.save
        is_new = link.link_moves and not link.touched
        if is_new and not any(save.continues(link) for save in self._games.saves()):
            note_help(self.profile.storage, link.variant_id, link.deal)
        if self.attempt.save.status == OPEN and not link.touched:
            self._replace_attempt(attempt)
        else:
            self.switch_to(attempt)

    def switch_to(self, attempt: Attempt) -> None:
        """Put another game on the table. Those of its variant that are over are put away."""
        self._replace_attempt(self.attempt if attempt.save.id == self.attempt.save.id else attempt)
        self._games.forget()
        self._touch()
        self.save()  # before anything is put away
        self.profile.count_waiting_results()
        ours = self.attempt.save
        for save in self._games.saves():
            if save.variant_id == ours.variant_id and save.id != ours.id and not save.is_unfinished:
                self.profile.put_away(save)
        self._games.trim()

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

    def _replace_attempt(self, attempt: Attempt) -> None:
        """Save the game on the table and hold another, which is not stored or made current."""
        self.run_clock(False)
        self.save()
        self._recall_help(attempt)
        self.attempt, self.is_current = attempt, False

    def to_drop(self) -> Save | None:
        """The game to give up before another is added, if no more can be kept."""
        unfinished = self.profile.unfinished()
        others = [save for save in unfinished if save.id != self.attempt.save.id]
        return others[-1] if len(unfinished) >= MOST_KEPT[GAME] else None

    def drop(self, save: Save) -> None:
        """Give up a kept game that is not on the table. It counts as a loss."""
        if attempt := self._games.open(save):
            self._give_up(attempt)
            self.profile.put_away(attempt.save)

    # Other tabs and devices

    def catch_up(self) -> bool:
        """Follow what another tab or an import has stored; True if that has changed this game."""
        attempt, save, games = self.attempt, self.attempt.save, self._games
        self.profile.refresh()
        newer = games.reopened(attempt)
        if not save.touched and (twin := games.find(save)) and twin.is_unfinished:
            newer = games.open(twin)  # both tabs had this deal, and the other has begun it
        if newer:
            self.run_clock(False)
            self.attempt = newer
        elif not attempt.stored and save.status == OPEN and self.profile.has_ended(save):
            attempt.change(status=LEFT)
        self.is_current = games.current_id() == self.attempt.save.id
        return self.attempt is not attempt or attempt.save.status != save.status

    def after_import(self, wins: list[Save]) -> None:
        """Follow an import. Show this game's win, or on an untouched table the game last played."""
        self.catch_up()
        save, unfinished = self.attempt.save, self.profile.unfinished()
        win = next((each for each in wins if each.result_id == save.result_id), None)
        last = unfinished[0] if unfinished and save.status == FRESH else None
        if not self.resume(win or last):
            self._touch()  # so that a reload still opens this one
