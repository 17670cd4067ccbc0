"""What each mode puts round the table: its name, its notice and its toolbar."""

from trefoil.app.snapshot import Snapshot
from trefoil.text.words import Words
from trefoil.view.model import Scene
from trefoil.view.scenes import own_game, practice, review


def scene(snapshot: Snapshot, words: Words) -> Scene:
    module = {"game": own_game, "review": review}.get(snapshot.table.mode, practice)
    found: Scene = module.scene(snapshot, words)
    return found
