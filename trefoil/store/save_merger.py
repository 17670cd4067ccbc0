"""The one rule for merging saves: the longer history wins, and two that differ are both kept."""

from trefoil.engine.errors import Fault, TrefoilError, fault
from trefoil.solver import Search
from trefoil.store.attempt import replayed
from trefoil.store.edits import share_play
from trefoil.store.help import note_help
from trefoil.store.profile import Profile
from trefoil.store.saved_games import FOLDERS, GAME, MOST_KEPT
from trefoil.store.saves import CLOSED, FRESH, LEFT, Save

# Two devices may each be at their limit.
MOST_AFTER_MERGING = 2 * MOST_KEPT[GAME]
# Saves beyond this many moves are checked when they are opened, so that an import stays quick.
_MOVES_TO_CHECK = 3_000


class SaveMerger:
    """Merges `theirs` into the player's saves, and counts the deals among them.

    `ended` has the ids of their results. `old_device` made the backup, if that is of version 1.
    """

    def __init__(
        self, profile: Profile, theirs: list[Save], ended: set[str], old_device: str
    ) -> None:
        self._profile, self._games, self._old_device = profile, profile.games, old_device
        self._games.forget()
        self._theirs, self._their_origins = theirs, ended | {save.origin for save in theirs}
        self._ours: dict[object, dict[str, Save]] = {}  # by start, and by id
        for save in self._games.saves(*reversed(FOLDERS)):
            self._ours.setdefault(save.start, {})[save.id] = save
        self._in_play = {name.removeprefix(GAME) for name in profile.storage.names(GAME)}
        self._ids = {name.rpartition(":")[2] for name in profile.storage.names()}
        self._going = {save.id for save in profile.unfinished() if not profile.has_ended(save)}
        self._damaged = {name for name, _ in profile.storage.aside().values()}
        self._moves_to_check = _MOVES_TO_CHECK
        self.added = self.had = 0
        self.skipped: list[Fault] = []
        self.wins: list[Save] = []

    def merge(self) -> Search[None]:
        for save in sorted(self._theirs, key=lambda save: (save.is_over, -save.touched)):
            yield
            if save.helped and save.deal:
                note_help(self._profile.storage, save.variant_id, save.deal)
            if save.status != FRESH or not save.deal:
                self._add(self._with_one_origin(save))
            elif not any(each.variant_id == save.variant_id for each in self._games.saves()):
                self._games.store(save)  # a deal with no move must not come before one of ours
        self._games.trim()

    def _with_one_origin(self, save: Save) -> Save:
        """Make one game of a table that was begun on both devices, unless both have counted it."""
        ours = self._ours.setdefault(save.start, {})
        strangers = [each for each in ours.values() if each.origin not in self._their_origins]
        if not strangers or any(each.origin == save.origin for each in ours.values()):
            return save
        twin = min(strangers, key=lambda s: (not share_play(s.edits, save.edits), s.is_over))
        pair, result_of = (save, twin), self._profile.result_of
        has_result = [each.is_over or result_of(each) is not None for each in pair]
        is_lost = any(each.is_over and each.status != CLOSED for each in pair)
        # If their game has its result here already, ours is a later go at the deal.
        is_another = (is_lost or result_of(save)) and not share_play(twin.edits, save.edits)
        if save.deal and not save.daily and (all(has_result) or is_another):
            return save
        origin = max(zip(has_result, (each.origin for each in pair), strict=True))[1]
        for each in strangers:
            if each.origin == twin.origin != origin:
                self._store(each._replace(origin=origin))
        return save._replace(origin=origin)

    def _add(self, save: Save) -> None:
        copies = [each for each in self._ours[save.start].values() if each.origin == save.origin]
        longer = next((each for each in copies if each.continues(save)), None)
        ours = longer or next((each for each in copies if save.continues(each)), None)
        if not longer and (why := self._refusal(save, replaces=ours is not None)):
            self.skipped.append(why)
            return
        is_counted = bool(save.deal) and not save.is_over
        self.had += is_counted and longer is not None
        self.added += is_counted and longer is None
        is_new_win = save.status == CLOSED and all(each.status != CLOSED for each in copies)
        if ours:
            save = ours.joined(save)
        elif save.id in self._ids:
            save = save._replace(id=self._profile.new_id())
        if is_new_win and any(each.id in self._going for each in copies):
            self.wins.append(save)
        if save != ours:
            self._store(save)

    def _store(self, save: Save) -> None:
        is_past = bool(save.deal) and save.is_over and save.id not in self._in_play
        self._games.store(save, past=is_past and not save.uncounted)
        self._ours[save.start][save.id] = save
        self._ids.add(save.id)
        if save.deal and not is_past:
            self._in_play.add(save.id)

    def _refusal(self, save: Save, *, replaces: bool) -> Fault | None:
        if save.deal and not (replaces or save.is_over):
            if self._is_finished_here(save):
                return fault("game-finished")
            if len(self._in_play) >= MOST_AFTER_MERGING:
                return fault("game-too-many", most=MOST_AFTER_MERGING)
        self._moves_to_check -= save.turns.count(">")
        if replaces or self._moves_to_check >= 0:
            try:
                replayed(save)
            except TrefoilError as error:
                return error.fault
        return None

    def _is_finished_here(self, save: Save) -> bool:
        old = self._profile.results.summary().old_stats
        may_be_old = self._old_device and GAME + save.id not in self._damaged
        return self._profile.has_ended(save) or bool(
            may_be_old and old.may_have_forgotten(save.variant_id, save.touched, self._old_device)
        )

    def end_those_with_results(self) -> Search[None]:
        """End our copy of each game that the other device finished."""
        for save in self._profile.unfinished():
            yield
            if save.id in self._going and self._profile.has_ended(save):
                self._games.store(save._replace(status=LEFT))
