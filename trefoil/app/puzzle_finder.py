"""Having a new puzzle ready, since a hard one can take a phone some seconds to find."""

from trefoil.app.agenda import AHEAD, Agenda, Task
from trefoil.coach.puzzles import search_puzzle
from trefoil.coach.ratings import HIGHEST, LOWEST
from trefoil.engine.layouts import linked_layout, parse_linked_layout
from trefoil.engine.rules import Position
from trefoil.engine.variants import TREFOIL
from trefoil.solver import Search
from trefoil.store.profile import Profile

_NEAR = 100


class PuzzleFinder:
    """Finds puzzles. One that is found ahead is stored, so that no later visit need search."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._ahead: Task[None] | None = None
        self._asked: dict[int, Task[tuple[Position, int]]] = {}  # by the rating in a link

    def look_ahead(self, agenda: Agenda) -> None:
        if not self._ready():
            agenda.schedule(self._search(), AHEAD)

    def take_next(self) -> Position:
        """A new puzzle near the player's rating. Like `take`, it may raise StillSearching."""
        while not (layout := self._ready()):
            self._search().wait()
        self._profile.save_next_puzzle("", 0)
        return parse_linked_layout(layout, TREFOIL)

    def take(self, rating: int) -> Position:
        search = search_puzzle(self._profile.random.getrandbits(32), rating)
        position, _ = self._asked.setdefault(rating, Task(search)).wait()
        del self._asked[rating]
        return position

    @property
    def _target(self) -> int:
        return min(max(self._profile.rating.now, LOWEST), HIGHEST)

    def _ready(self) -> str:
        """The stored puzzle's layout, if it still suits the player."""
        layout, rating = self._profile.next_puzzle()
        is_new = self._profile.rating.change_by(layout) is None
        return layout if is_new and abs(rating - self._target) <= _NEAR else ""

    def _search(self) -> Task[None]:
        self._ahead = self._ahead or Task(self._search_and_store())
        return self._ahead

    def _search_and_store(self) -> Search[None]:
        seed = self._profile.random.getrandbits(32)
        position, rating = yield from search_puzzle(seed, self._target)
        self._profile.save_next_puzzle(linked_layout(position), rating)
        self._ahead = None
