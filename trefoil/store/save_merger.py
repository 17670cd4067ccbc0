"""Merging saves from elsewhere into the player's own. `Save.joined` has the rule for two copies."""

from collections import defaultdict

from trefoil.engine.errors import Fault, TrefoilError, fault
from trefoil.solver import Search
from trefoil.store.edits import has_seen
from trefoil.store.profile import Profile
from trefoil.store.saved_games import FOLDERS
from trefoil.store.saves import ABANDONED, FRESH, SOLVED, Save

# Saves beyond this many moves are checked when they are opened, so that an import stays quick.
_MOVES_TO_CHECK = 3_000


class SaveMerger:
    """Merges saves, and says what came of it. `old_device` made a backup of format version 1."""

    def __init__(self, profile: Profile, old_device: str) -> None:
        self._profile, self._games, self._old_device = profile, profile.games, old_device
        self._games.forget()
        self._copies: dict[str, dict[str, Save]] = defaultdict(dict)  # by game, and by id
        for save in self._games.saves(*reversed(FOLDERS)):
            self._copies[save.game_id][save.id] = save
        self._in_play = {save.id for save in self._games.saves()}
        self._going = {save.id for save in profile.unfinished() if not profile.has_ended(save)}
        self._moves_to_check = _MOVES_TO_CHECK
        self.added = self.had = self.won = 0
        self.skipped: list[Fault] = []
        self.changed: list[Save] = []

    def merge(self, theirs: list[Save]) -> Search[None]:
        for save in sorted(theirs, key=lambda save: (save.is_over, -save.opened_at)):
            yield
            # A deal with no move must not come before one of ours.
            is_idle = save.deal and save.status == FRESH
            if not (is_idle and any(e.variant_id == save.variant_id for e in self._games.saves())):
                self._add(self._profile.with_old_facts_recorded(save))

    def _add(self, save: Save) -> None:
        copies = [*self._copies[save.game_id].values()]
        copies.sort(key=lambda ours: (not has_seen(ours.edits, save.edits), ours.id != save.id))
        ours = next((each for each in copies if each.joined(save)), None)
        joined = (ours and ours.joined(save)) or save
        is_news = not ours or (joined.turns, joined.cursor) != (ours.turns, ours.cursor)
        if is_news and (why := self._refusal(save, replaces=ours is not None)):
            self.skipped.append(why)
            return
        if save.deal and not save.is_over:
            self.added, self.had = self.added + is_news, self.had + (not is_news)
        if save.status == SOLVED and all(each.status != SOLVED for each in copies):
            self.won += any(each.id in self._going for each in copies)
        if not ours and self._games.stored(save):
            joined = save._replace(id=self._profile.new_id())
        if joined != ours:
            self._store(joined, ours)
        for each in copies:
            if each is not ours and each.status != SOLVED and has_seen(joined.edits, each.edits):
                self._games.remove(each, past=self._is_past(each))
                del self._copies[each.game_id][each.id]

    def _store(self, save: Save, ours: Save | None) -> None:
        self._games.store(save, ours, past=self._is_past(save))
        self._copies[save.game_id][save.id] = save
        self.changed.append(save)
        if not self._is_past(save):
            self._in_play.add(save.id)

    def _is_past(self, save: Save) -> bool:
        return bool(save.deal) and save.is_over and save.id not in self._in_play

    def _refusal(self, save: Save, *, replaces: bool) -> Fault | None:
        if save.deal and not (replaces or save.is_over) and self._is_finished_here(save):
            return fault("game-finished")
        self._moves_to_check -= save.turns.count(">")
        if replaces or self._moves_to_check >= 0:
            try:
                save.replayed()
            except TrefoilError as error:
                return error.fault
        return None

    def _is_finished_here(self, save: Save) -> bool:
        profile, device = self._profile, self._old_device
        if device and not any(at.endswith(save.id) for at in profile.storage.aside()):
            old = profile.results.summary().old_stats
            if old.may_have_forgotten(save.variant_id, save.opened_at, device):
                return True
        return profile.has_ended(save)

    def end_those_with_results(self) -> Search[None]:
        """End our copy of each game that the other device finished, and no longer has."""
        for save in self._profile.unfinished():
            yield
            if save.id in self._going and self._profile.has_ended(save):
                self._games.store(save._replace(status=ABANDONED), save)
