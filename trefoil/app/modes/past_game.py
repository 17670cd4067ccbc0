"""A game that is over and has left the table, for a review to look at."""

from trefoil.app.advisor import Advisor
from trefoil.app.modes.base import Mode
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.standing import Standing
from trefoil.store.attempt import Attempt
from trefoil.store.help import note_help
from trefoil.store.profile import Profile


class PastGame(Mode):
    """It is never on the table itself, and changes no save."""

    name = "past"

    def __init__(self, profile: Profile, attempt: Attempt) -> None:
        game, self.attempt = attempt.game, attempt
        if not (attempt.save.lost or game.position.is_won):
            game.seek(game.last_cursor)  # as far as it went
        super().__init__(profile, game, Advisor(Knowledge.of(game, attempt.save.notes)))
        is_won, is_lost = game.position.is_won, attempt.save.lost
        self.standing = Standing(outcome="won" if is_won else "lost" if is_lost else "playing")

    @property
    def shows_par(self) -> bool:
        return self.profile.settings.show_par

    def note_help(self) -> None:
        note_help(self.profile.storage, self.game.variant.id, self.game.deal)
