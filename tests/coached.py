"""A game whose turns are noted as the page notes them, and weakened solvers."""

from itertools import accumulate
from zlib import crc32

from tests.claims import solution_of
from trefoil.coach.knowledge import Knowledge
from trefoil.coach.lines import plan_for
from trefoil.engine.game import Game
from trefoil.engine.layouts import linked_layout
from trefoil.engine.moves import Move
from trefoil.engine.rules import Position
from trefoil.solver import Solution, finish, solver_for


class Coached:
    def __init__(self, game, automatic=False):
        self.game, self.automatic = game, automatic
        self.knowledge = Knowledge.of(game)
        self.saved_notes = []
        self._taken_back = set()

    def ask(self, search, *arguments):
        answer = finish(search(self.knowledge, *arguments))
        self.saved_notes = self.knowledge.notes(self.game)
        return answer

    def reach(self):
        return self.ask(Knowledge.search_reach, self.game.position)

    def play(self, *moves):
        for move in moves:
            self._play_turn(Move.parse(move) if isinstance(move, str) else move)

    def play_hint(self):
        plan = plan_for(self.game.position, self.reach().line)
        if plan:
            self.play(plan.steps[0])
        return plan

    def reload(self):
        game = Game(self.game.position_at(0), self.game.deal)
        for turn in map(self.game.turn_at, range(self.game.last_cursor)):
            game.play(*turn)
        game.seek(self.game.cursor)
        self.game, self.knowledge = game, Knowledge.of(game, self.saved_notes)

    def _play_turn(self, move):
        before, branches = self.game.position, self.game.cursor < self.game.last_cursor
        if move.card and before.is_home(move.card):
            self._taken_back.add(move.card)
        turn, after = [move], self.game.after(before, move)
        while self.automatic and (safe := self._safe_cards(after)):
            turn.append(Move(safe[0]))
            after = after.play(turn[-1])
        self.game.play(*turn)
        self.knowledge.note_turn(before, tuple(turn), after)
        if branches:
            self.saved_notes = self.knowledge.notes(self.game)

    def _safe_cards(self, position):
        is_safe = solver_for(position.variant).is_safe_home
        ready = [card for card in position.fan_tops if position.is_next_home(card)]
        return [c for c in ready if is_safe(position, c.rank) and c not in self._taken_back]


def use_solver(monkeypatch, search):
    """Returns the list of the positions that the record goes on to search."""
    searched = []
    monkeypatch.setattr(
        "trefoil.coach.knowledge.search_par", lambda at: searched.append(at) or search(at)
    )
    return searched


def search_nothing(position):
    yield
    return Solution(position.cards_home, False, ())


def search_briefly(position):
    yield
    return solution_of(position)


def search_fitfully(position):
    """A proof for one position in three. Otherwise part of a line, and no proof."""
    found = yield from search_briefly(position)
    chance = crc32(linked_layout(position).encode())
    if chance % 3 == 0:
        return found
    moves = found.moves[: chance // 3 % (len(found.moves) + 1)]
    homes = [each.cards_home for each in accumulate(moves, Position.play, initial=position)]
    return Solution(max(homes), False, moves[: homes.index(max(homes))])
