"""Which game is on the table, its clock, and when it is saved and counted."""

from datetime import date

from trefoil.app.clock import Clock
from trefoil.engine.game import Game, dealt
from trefoil.engine.variants import TREFOIL, Variant
from trefoil.store.attempt import Attempt
from trefoil.store.help import note_help
from trefoil.store.profile import Profile
from trefoil.store.records import after
from trefoil.store.saves import CLOSED, FRESH, GIVEN, LEFT, OPEN, Save
from trefoil.store.shelf import MOST_KEPT
from trefoil.store.stats import Stats


class Session:
    """The app plays on `game`, and then tells the session, which saves.

    `attempt` and `game` are other objects after anything that changes the table, `catch_up` too.
    """

    def __init__(self, profile: Profile, welcome_deal: int, variant: Variant = TREFOIL) -> None:
        self.profile = profile
        self._shelf = profile.shelf
        self._clock = Clock(profile.now)
        current = self._shelf.current_id()
        attempt = self._shelf.take(current) if current else None
        # Whether the storage says that the plain address resumes this game.
        self._is_current = attempt is not None
        attempt = attempt or next(
            filter(None, (self._shelf.take(s.id) for s in profile.kept())), None
        )
        # Whether nothing was there to resume, so that the welcome deal is on the table.
        self.is_welcome = attempt is None
        self.attempt = attempt or self.new_attempt(dealt(variant, welcome_deal), winnable=True)
        # A game that a link opens does not displace one in progress until it is played.
        self.is_visiting = False
        # The personal bests that this table's win has just set: "time", "moves" and "streak".
        self.bests: tuple[str, ...] = ()

    @property
    def game(self) -> Game:
        return self.attempt.game

    @property
    def is_begun(self) -> bool:
        """Whether the player has moved, and the game is not won, lost or given up."""
        return self.attempt.status == OPEN and not self.attempt.lost

    @property
    def is_own_win(self) -> bool:
        """Whether the table is won, and did not come that way in a link."""
        return self.game.position.is_won and self.attempt.status != GIVEN

    # The clock

    @property
    def milliseconds(self) -> int:
        return self.attempt.milliseconds + self._clock.pending

    @property
    def is_ticking(self) -> bool:
        return self._clock.is_running

    def run_clock(self, running: bool) -> None:
        """Say whether the player is at the table. It runs only while the game `is_begun`."""
        self.attempt.milliseconds += self._clock.lap(running=running and self.is_begun)

    def tick(self) -> None:
        """Call this about once a second while `is_ticking`, even if no timer is shown."""
        self.run_clock(self.is_ticking)

    # What happens in the game

    def note_move(self) -> None:
        """After a move or a redeal. A win is counted here."""
        attempt = self.attempt
        attempt.note_play()
        self.is_visiting = False
        if attempt.status in (FRESH, LEFT):
            attempt.status = OPEN
        if self.game.position.is_won and attempt.status == OPEN:
            self._win()
        self.save()

    def note_undo(self) -> None:
        """After an undo, a redo or any other `seek`."""
        if self.attempt.note_play():
            self.attempt.lost = False  # until the app says so again
        self.save()

    def note_help(self) -> None:
        """Help stays with the deal for good. It does not change a win that is already counted."""
        attempt = self.attempt
        self.is_visiting = False
        note_help(self.profile.vault, self.game.variant.id, self.game.deal)
        attempt.helped |= attempt.status != CLOSED
        self.save()

    def note_outcome(self, outcome: str) -> None:
        """Say "playing", "won" or "lost" whenever it is known. Saying it again costs nothing.

        A loss is counted at once, and stays counted unless this same game is won after all.
        """
        attempt = self.attempt
        if attempt.lost != (outcome == "lost"):
            attempt.lost = outcome == "lost"
            self._note_fact()

    def note_par(self, round_number: int, par: int) -> None:
        """The proven par of a round as it was dealt. Saying it again costs nothing."""
        if self.attempt.pars.get(round_number) != par:
            self.attempt.pars[round_number] = par
            self._note_fact()

    def note_level(self, level: str) -> None:
        if self.attempt.level != level:
            self.attempt.level = level
            self._note_fact()

    def _note_fact(self) -> None:
        """A search has answered. That is no reason to store a game that nobody has touched."""
        attempt = self.attempt
        self.tick()
        if attempt.lost and attempt.status == OPEN:
            self._count(attempt)
        if attempt.stored_text and not self.is_visiting:
            self._shelf.put(attempt)

    def _win(self) -> None:
        attempt, variant = self.attempt, self.game.variant.id
        self.run_clock(False)
        attempt.status, attempt.lost = CLOSED, False
        attempt.helped |= self.profile.was_helped(variant, self.game.deal)
        before = self.profile.stats()
        self._count(attempt)
        self.bests = _bests(before, self.profile.stats(), variant)

    def _count(self, attempt: Attempt) -> None:
        attempt.note_play()
        attempt.owed = self.profile.pay(attempt.result())

    def save(self) -> None:
        """Store the game as it is, with its clock and its `notes`: one read and one write."""
        if self.is_visiting:
            return
        attempt = self.attempt
        self.tick()
        attempt.owed = attempt.owed and self.profile.pay(attempt.owed)
        if not self._is_current:
            attempt.touched = max([attempt.touched, *(s.touched for s in self.profile.kept())])
        attempt.touched = after(self.profile.now(), attempt.touched)
        self._shelf.put(attempt)
        if not self._is_current:
            self._shelf.make_current(attempt.id)
            self._is_current = True

    # Finding a game

    def new_attempt(
        self, game: Game, *, winnable: bool, daily: date | None = None, level: str = ""
    ) -> Attempt:
        """Nothing is stored yet. Any moves in `game` count as a link's, and so as help."""
        attempt = Attempt(self.profile.new_id(), game, winnable, daily, level)
        attempt.helped |= self.profile.was_helped(game.variant.id, game.deal)
        return attempt

    def attempt_at(self, game: Game, daily: date | None = None) -> Attempt:
        """The kept attempt that a link or a day stands for, even if it is over, or a new one."""
        self._shelf.forget()
        start = (game.variant.id, game.deal, " ".join(map(str, game.moves)))
        kept = [
            save
            for save in self.profile.kept()
            if (save.game, save.deal, save.link_moves) == start and daily in (None, save.daily)
        ]
        begun = [save for save in kept if save.status != FRESH and (daily or save.status != LEFT)]
        return (
            self._first_of(begun)
            or (self._shelf.take_daily(daily) if daily else None)
            or self._first_of([save for save in kept if save.status == FRESH])
            or self.new_attempt(game, winnable=daily is not None, daily=daily)
        )

    def latest(self, variant: Variant) -> Attempt | None:
        """The game of that variant that was last on the table."""
        kept = self.profile.kept()
        return self._first_of([each for each in kept if each.game == variant.id])

    def _first_of(self, saves: list[Save]) -> Attempt | None:
        return next(filter(None, (self._take(save.id) for save in saves)), None)

    def _take(self, attempt_id: str) -> Attempt | None:
        return self.attempt if self.attempt.id == attempt_id else self._shelf.take(attempt_id)

    # Changing the game on the table

    def restart(self) -> None:
        """Back to the deal's first position.

        It is the same game, as if every move were undone: no loss, and the clock goes on. Once a
        game is won, playing its deal again is a new game.
        """
        old = self.attempt
        if old.status in (CLOSED, GIVEN):
            game = dealt(self.game.variant, self.game.deal)
            new = self.new_attempt(game, winnable=old.winnable, daily=old.daily, level=old.level)
            self.switch_to(new)
        else:
            self.game.seek(0)
            self.note_undo()

    def resume(self, attempt_id: str) -> bool:
        """Put a kept game on the table; False if it is gone or cannot be read."""
        if attempt := self._take(attempt_id):
            self.switch_to(attempt)
        return attempt is not None

    def visit(self, attempt: Attempt) -> None:
        """Open a link's game. One in progress stays the game that the plain address resumes."""
        if attempt.link_moves and not attempt.touched and not self._is_own_line(attempt):
            note_help(self.profile.vault, attempt.game.variant.id, attempt.game.deal)
        if self.attempt.status == OPEN and not attempt.touched:
            self._lay_out(attempt)
            self.is_visiting = True
        else:
            self.switch_to(attempt)

    def _is_own_line(self, attempt: Attempt) -> bool:
        link = attempt.to_save()
        return any(
            save.continues(link._replace(origin=save.origin)) for save in self.profile.kept()
        )

    def switch_to(self, attempt: Attempt) -> None:
        """Put another game on the table. The one that was there is kept, unless it is over.

        A game that is over stays until another of its variant takes the table.
        """
        self._lay_out(self.attempt if attempt.id == self.attempt.id else attempt)
        self._shelf.forget()
        self.save()
        self.profile.pay_results()
        for save in self.profile.kept():
            is_rival = save.game == self.game.variant.id and save.id != self.attempt.id
            if is_rival and not save.is_unfinished:
                self.profile.clear_away(save)

    def walk_away_to(self, attempt: Attempt) -> None:
        """Give up the game on the table for another. If it `is_begun`, that is a loss.

        Going to the start of the deal that is being played is a `restart`.
        """
        here, there = self.game, attempt.game
        same_deal = (here.variant, here.deal) == (there.variant, there.deal)
        if same_deal and self.attempt.status == OPEN and not there.last_cursor:
            self.restart()
            return
        if self.attempt.status == OPEN and attempt.id != self.attempt.id:
            self.run_clock(False)
            self._give_up(self.attempt)
        self.switch_to(attempt)

    def _give_up(self, attempt: Attempt) -> None:
        if not attempt.lost:
            self._count(attempt)
        attempt.status = LEFT
        self._shelf.put(attempt)

    def _lay_out(self, attempt: Attempt) -> None:
        if self.is_ticking:
            self.run_clock(False)
            self._shelf.put(self.attempt)
        if attempt is not self.attempt:
            self.bests, self.is_welcome = (), False
        if attempt.status != CLOSED:
            attempt.helped |= self.profile.was_helped(attempt.game.variant.id, attempt.game.deal)
        self.attempt, self.is_visiting, self._is_current = attempt, False, False

    # The limit on kept games

    def to_drop(self) -> Save | None:
        """If MOST_KEPT games are unfinished, the one longest untouched. Ask before adding more.

        Nothing is ever dropped but by `drop`.
        """
        unfinished = self.profile.unfinished()
        others = [save for save in unfinished if save.id != self.attempt.id]
        return others[-1] if len(unfinished) >= MOST_KEPT else None

    def drop(self, attempt_id: str) -> None:
        """Give up a kept game that is not on the table. It counts as a loss."""
        attempt = None if attempt_id == self.attempt.id else self._shelf.take(attempt_id)
        if attempt and attempt.status == OPEN:
            self._give_up(attempt)
            self.profile.clear_away(attempt.to_save())

    # Other tabs and devices

    def catch_up(self) -> bool:
        """Call on a storage event and when the page is shown or hidden.

        True if the game on the table was changed elsewhere. The clock is then stopped.
        """
        attempt = self.attempt
        self.profile.vault.retry()
        self._shelf.forget()
        self._is_current = self._shelf.current_id() == attempt.id
        text = self._shelf.text_of(attempt.id)
        if text == attempt.stored_text:
            return False
        if text and (stored := self._shelf.take(attempt.id)):
            self._clock.lap(running=False)
            self.attempt, self.is_visiting = stored, False
            return True
        if attempt.status == OPEN and self.profile.has_ended(attempt.to_save()):
            self.run_clock(False)
            attempt.status, self.is_visiting = LEFT, True
            return True
        # It was cleared away, or the storage was emptied. Only a game in progress is put back.
        attempt.stored_text, self.is_visiting = None, not self.is_begun
        return False

    def after_import(self) -> bool:
        """Follow the import, and on an untouched table open the game last played in it.

        True if the table changed.
        """
        changed = self.catch_up()
        unfinished = self.profile.unfinished()
        if unfinished and self.attempt.status == FRESH:
            return self.resume(unfinished[0].id) or changed
        self.save()  # so that a reload still opens this one
        return changed


def _bests(before: Stats, now: Stats, game: str) -> tuple[str, ...]:
    """A first win beats nothing."""
    old, new = before.total(game), now.total(game)
    beaten = {
        "time": old.best_milliseconds not in (None, new.best_milliseconds),
        "moves": old.fewest_moves not in (None, new.fewest_moves),
        "streak": 0 < before.streak(game).best < now.streak(game).best,
    }
    return tuple(name for name, is_beaten in beaten.items() if is_beaten)
