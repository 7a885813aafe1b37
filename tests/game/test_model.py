"""Random sequences of moves, against a model that only keeps lists of numbers."""

import copy
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from scorekeeper.game.actions import Adjust, Join, Leave, Redeal, Redo, Undo
from scorekeeper.game.names import find
from tests.scorer import Scorer

NAMES = st.sampled_from(["Ana", "Ben", "Cy", "Dee"])
HANDS = st.sampled_from(
    [("0", 0), ("35", 35), ("k q 5", 25), ("aw2", 32), ("-10", -10), ("zz", None)]
)


class Model:
    def __init__(self):
        self.seated = {"Ana", "Ben", "Cy"}
        self.deals = [{}]
        self.extra = dict.fromkeys(self.seated, 0)

    @property
    def over(self):
        return len(self.deals) > 7

    def settle(self):
        if not self.over and self.seated <= self.deals[-1].keys():
            self.deals.append({})

    def totals(self):
        return {n: e + sum(deal.get(n, 0) for deal in self.deals) for n, e in self.extra.items()}


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.scorer = Scorer(Path(self.folder.name) / "games.json").start()
        self.model, self.past, self.future = Model(), [], []

    def teardown(self):
        self.folder.cleanup()

    def seat(self, name):
        return find(name, self.scorer.game.names)

    def attempt(self, play, *refusals):
        """Each refusal is a condition and its code, in the order in which they are checked."""
        if code := next((code for applies, code in refusals if applies), None):
            self.scorer.refused(play, code)
            return False
        play()
        self.past.append(copy.deepcopy(self.model))
        self.future.clear()
        return True

    @rule(name=NAMES, hand=HANDS)
    def score(self, name, hand):
        model, (typed, points) = self.model, hand
        if self.attempt(
            lambda: self.scorer.do(f"{name} {typed}"),
            (model.over, "game-over"),
            (name not in model.extra, "unknown-player"),
            (points is None, "unknown-card"),
            (name not in model.seated and name not in model.deals[-1], "not-seated"),
            (name in model.deals[-1], "already-scored"),
        ):
            model.deals[-1][name] = points
            model.settle()

    @rule(points=st.integers(11, 99), deals=st.integers(1, 3))
    def score_everyone(self, points, deals):
        for _ in range(deals):
            for name in sorted(self.model.seated - self.model.deals[-1].keys()):
                self.score(name, (str(points), points))

    @rule(name=NAMES, hand=HANDS, deal=st.integers(1, 7))
    def fix(self, name, hand, deal):
        deals, (typed, points) = self.model.deals, hand
        scored = deal <= len(deals) and name in deals[deal - 1]
        awaited = deal == len(deals) and name in self.model.seated
        if self.attempt(
            lambda: self.scorer.fix(f"{name} {typed}", deal),
            (name not in self.model.extra, "unknown-player"),
            (points is None, "unknown-card"),
            (deal > len(deals), "unknown-deal"),
            (not scored, "nothing-to-fix" if awaited else "not-seated"),
        ):
            deals[deal - 1][name] = points

    @rule(name=NAMES, points=st.integers(-60, 60))
    def adjust(self, name, points):
        model = self.model
        playing = name in model.seated and not model.over
        in_deal = playing or name in model.deals[:7][-1]
        refusals = (name not in model.extra, "unknown-player"), (not in_deal, "not-seated")
        if self.attempt(lambda: self.scorer.do(Adjust(self.seat(name), points)), *refusals):
            model.extra[name] += points

    @rule(name=NAMES)
    def join(self, name):
        model = self.model
        refusals = (model.over, "game-over"), (name in model.seated, "duplicate-player")
        if self.attempt(lambda: self.scorer.do(Join(name, start=0)), *refusals):
            model.seated.add(name)
            model.extra.setdefault(name, 0)

    @rule(name=NAMES)
    def leave(self, name):
        model = self.model
        if self.attempt(
            lambda: self.scorer.do(Leave(self.seat(name))),
            (name not in model.extra, "unknown-player"),
            (model.over, "game-over"),
            (name not in model.seated, "not-seated"),
            (len(model.seated) == 2, "player-count"),
        ):
            model.seated.remove(name)
            model.settle()

    @rule()
    def redeal(self):
        refusals = (self.model.over, "game-over"), (not self.model.deals[-1], "nothing-to-clear")
        if self.attempt(lambda: self.scorer.do(Redeal()), *refusals):
            self.model.deals[-1].clear()

    @rule(forward=st.booleans())
    def undo_or_redo(self, forward):
        source, sink = (self.future, self.past) if forward else (self.past, self.future)
        move, inverse = (Redo(), Undo()) if forward else (Undo(), Redo())
        if not source:
            self.scorer.refused(move, f"nothing-to-{move.command}")
            return
        before = self.scorer.summary
        assert self.scorer.do(move, inverse).summary == before
        self.scorer.do(move)
        sink.append(self.model)
        self.model = source.pop()

    @invariant()
    def the_sheet_agrees(self):
        game = self.scorer.summary
        assert {row["player"]: row["total"] for row in game["standings"]} == self.model.totals()
        assert (game["status"] == "finished") == self.model.over
        if game["deal"]:
            assert game["deal"]["number"] == len(self.model.deals)
            assert set(game["deal"]["waiting_for"]) == self.model.seated - set(self.model.deals[-1])


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=25, stateful_step_count=30)
