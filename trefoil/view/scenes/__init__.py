"""What each mode puts round the table: its name, its notice and its toolbar."""

from trefoil.app.state import State
from trefoil.text.words import Words
from trefoil.view.model import Scene
from trefoil.view.scenes import own_game


def scene(state: State, words: Words) -> Scene:
    if state.mode is state.own:
        return own_game.scene(state, words)
    if state.mode.name == "review":
        from trefoil.view.scenes import review

        return review.scene(state, words)
    from trefoil.view.scenes import practice

    return practice.scene(state, words)
