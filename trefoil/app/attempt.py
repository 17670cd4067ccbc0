"""A table that is open for play: its save, its game and its clock."""

from datetime import date

from trefoil.app.clock import Clock
from trefoil.engine.game import Game
from trefoil.engine.layouts import linked_layout
from trefoil.engine.moves import Turn
from trefoil.engine.rules import Position
from trefoil.store.accuracy import joined_traps
from trefoil.store.edits import with_edit
from trefoil.store.fields import after
from trefoil.store.help import note_help
from trefoil.store.outcome import result_of
from trefoil.store.profile import Profile
from trefoil.store.saved_games import GAME, PRACTICE
from trefoil.store.saves import ABANDONED, FRESH, OPEN, SOLVED, WON_IN_LINK, Save


class Attempt:
    """The only writer of its `save` and its `game`. Nothing is stored until `bring_to_front`."""

    def __init__(self, profile: Profile, save: Save, game: Game) -> None:
        self.profile, self.game, self.save = profile, game, save
        self.is_in_front = False  # for a deal: the plain address resumes it
        self.bests: tuple[str, ...] = ()  # the personal bests that its win has just set
        self._stored: Save | None = None  # the save as it was last read or written
        self._clock, self._sitting = Clock(profile.now), profile.new_id()[:6]

    @staticmethod
    def new(
        profile: Profile,
        game: Game,
        winnable: bool = False,
        level: str = "",
        daily: date | None = None,
        mode: str = "game",
        lesson: int = 0,
    ) -> "Attempt":
        """A new attempt. Any moves that `game` has already were given by a link, which is help."""
        name, given, at = profile.new_id(), [*map(str, game.moves)], game.position
        save = Save(
            *(name, name, game.variant.id, game.deal, {}, daily, winnable, level, " ".join(given)),
            status=WON_IN_LINK if at.is_won else FRESH,
            helped=bool(given),
            cursor=game.cursor,
            round=at.round,
            home=at.cards_home,
            turns=",".join(given),
            mode=mode,
            layout="" if game.deal else linked_layout(game.position_at(0)),
            number=lesson,
            traps_counted_to=game.cursor,
        )
        if daily and daily in profile.stats().days:  # a day's deal is one game
            save = save._replace(replay=True, undone=True)
        return Attempt(profile, save, game)

    @staticmethod
    def load(profile: Profile, save: Save | None) -> "Attempt | None":
        """A save as it is stored now; None if it is gone or cannot be read."""
        if not (found := save and profile.games.replayed(save)):
            return None
        attempt = Attempt(profile, *found)
        attempt._stored = attempt.save
        attempt.is_in_front = attempt.save.id == profile.games.current()
        return attempt

    @property
    def is_final(self) -> bool:
        """Whether it is a deal that is won, and so can be neither undone nor played on."""
        return bool(self.game.deal) and self.game.position.is_won

    def furthest(self) -> Game:
        """A copy of the game. One that was given up is taken as far as it went before any undo."""
        game, cursor = self.game, self.game.cursor
        if self.save.status == ABANDONED and not self.save.lost:
            game.seek(game.last_cursor)
        copy = game.copy()
        game.seek(cursor)
        return copy

    # Playing

    def play(self, turn: Turn, after: Position) -> None:
        self._push(turn, after)
        self._note_edit(is_back=False)

    def play_unasked(self, turn: Turn, after: Position) -> None:
        """Play a first turn that is not the player's, so the deal does not count as played."""
        if not self.game.last_cursor:
            self._push(turn, after)
        elif self.game.turn_at(0) == turn:
            self.game.seek(1)
        else:
            return  # it would erase what can be redone
        self.save = self.save._replace(cursor=self.game.cursor, home=after.cards_home)

    def _push(self, turn: Turn, after: Position) -> None:
        game, save = self.game, self.save
        turns, pars = save.turns, save.pars
        if game.cursor < game.last_cursor:
            turns = ",".join(turns.split(",")[: game.cursor])
            # The later rounds will now be dealt from other cards.
            pars = {number: par for number, par in pars.items() if number <= game.position.round}
        turns += "," * bool(turns) + " ".join(map(str, turn))
        counted = min(save.traps_counted_to, game.cursor)
        self.save = save._replace(turns=turns, pars=pars, traps_counted_to=counted)
        game.push(turn, after)

    def seek(self, cursor: int) -> bool:
        """Undo or redo up to a cursor; False if that changes nothing."""
        before, is_fixed = self.game.cursor, self.is_final or self.save.is_untouched
        if is_fixed or cursor == before or not self.game.seek(cursor):
            return False
        self._note_edit(is_back=cursor < before)
        return True

    def _note_edit(self, *, is_back: bool) -> None:
        save, at = self.save, self.game.position
        self.save = save._replace(
            cursor=self.game.cursor,
            round=at.round,
            home=at.cards_home,
            edits=with_edit(save.edits, self._sitting),
            moved_at=self.profile.now(),
            status=OPEN if save.status in (FRESH, ABANDONED) and not is_back else save.status,
            lost=save.lost and not is_back,
            undone=save.undone or (is_back and save.status != SOLVED),
        )
        self.bring_to_front()

    def mark_helped(self) -> None:
        """Note help, for the deal and for good. A win that is already counted stays as it is."""
        if self.game.deal:
            note_help(self.profile.storage, self.save.variant_id, self.save.deal)
        self.save = self.save._replace(helped=self.save.helped or self.save.status != SOLVED)

    def recall_help(self) -> None:
        """Take in any help that its deal has had, in any game or tab."""
        if self.profile.was_helped(self.save.variant_id, self.save.deal):
            self.mark_helped()

    def mark_unclean(self) -> None:
        self.save = self.save._replace(undone=True)

    def mark_typed(self) -> None:
        self.save = self.save._replace(typed=True)

    def finish(self) -> None:
        """Count a deal as won, or practice as solved."""
        self.run_clock(False)
        self.recall_help()
        self.save = self.save._replace(status=SOLVED, lost=False)
        if self.game.deal:
            before = self.profile.stats()
            self._count()
            self.bests = self.profile.stats().bests_since(before, self.save.variant_id)

    def give_up(self) -> None:
        """Abandon the table. An unfinished deal counts as lost."""
        self.run_clock(False)
        before, self.save = self.save, self.save._replace(status=ABANDONED)
        if before.deal and before.is_unfinished:
            self._count()
        self.store()

    # What searches have found

    def note_level(self, level: str) -> None:
        """Note the deal's level, and count it as winnable unless the setting is any shuffle."""
        winnable = self.save.winnable or self.profile.settings.level != "any"
        self._note(self.save._replace(level=level, winnable=winnable))

    def note_par(self, par: int) -> None:
        self._note(self.save._replace(pars=self.save.pars | {self.game.position.round: par}))

    def note_lost(self, is_lost: bool) -> None:
        self._note(self.save._replace(lost=is_lost))

    def note_lines(self, notes: list[str]) -> None:
        """Keep the lines that a search with a budget has found, and may not find again."""
        self.save = self.save._replace(notes=tuple(notes))

    def note_traps(self, traps: str, *, are_all: bool) -> None:
        counted = self.game.last_cursor if are_all else self.save.traps_counted_to
        traps = joined_traps(self.save.traps, traps) if traps else self.save.traps
        self.save = self.save._replace(traps=traps, traps_counted_to=counted)

    def _note(self, save: Save) -> None:
        """Take on new facts. A loss counts at once, and again when more is found out."""
        is_news, self.save = save != self.save, save
        if is_news and save.lost and save.status == OPEN:
            self._count()

    def _count(self) -> None:
        self.profile.results.record(result_of(self.save, self.furthest()))

    # The clock

    @property
    def milliseconds(self) -> int:
        return self.save.milliseconds + self._clock.elapsed

    @property
    def is_ticking(self) -> bool:
        return self._clock.is_running

    def run_clock(self, running: bool) -> None:
        """Say whether the player is at the table. The clock runs only in an unfinished game."""
        self._clock.run(running and self.save.is_unfinished)
        if not self.is_ticking:
            self.note_time()

    def note_time(self) -> None:
        """Put the clock's time into the save."""
        if elapsed := self._clock.take():
            self.save = self.save._replace(milliseconds=self.save.milliseconds + elapsed)

    # Storing

    def bring_to_front(self) -> None:
        """Make this the deal, or the practice, that was opened last. From now on it is stored."""
        self.note_time()
        games, save = self.profile.games, self.save
        others = () if self.is_in_front else games.saves(GAME if save.deal else PRACTICE)[:1]
        last = max(each.opened_at for each in (save, *others))
        self.save = save._replace(opened_at=after(self.profile.now(), last))
        if save.deal and not self.is_in_front:
            self.store()
            games.make_current(save.id)
        self.is_in_front = True

    def store(self) -> None:
        """Store the save if it has changed: one read and one write."""
        if self.save.opened_at and self.save != self._stored:
            self.profile.games.store(self.save, self._stored)
            self._stored = self.save

    def caught_up(self) -> "Attempt":
        """This attempt, or a new one for the table as another tab or an import has left it."""
        games, known = self.profile.games, self._stored
        self.is_in_front = self.save.id == games.current()
        if not known:  # both tabs may have had this deal, and the other have begun it
            twin = games.find(self.save)
            return (twin and twin.is_unfinished and Attempt.load(self.profile, twin)) or self
        stored = (games.stored(known) or ("", known))[1]
        # What every tab works out for itself is no change.
        found = known.pars, known.traps, known.traps_counted_to
        if stored._replace(pars=found[0], traps=found[1], traps_counted_to=found[2]) == known:
            return self
        return Attempt.load(self.profile, stored) or self
