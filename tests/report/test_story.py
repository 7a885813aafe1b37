"""The words are what `story` makes, so here they are the values."""

import datetime as dt

from scorekeeper import load_rules
from scorekeeper.game import actions as a
from scorekeeper.game.actions import Choices
from scorekeeper.report.story import tell
from scorekeeper.rummy.hands import Held
from tests.scorer import ANA, BEN, CY, DEE

STORY = [
    (a.Buy(BEN), "Ben buys in deal 1."),
    (a.Redeal(), "Deal 1 is cleared, to be dealt again."),
    ("ana=out ben=kh cy=20", "Ana, deal 1: out. Ben, deal 1: K♥ = 10. Cy, deal 1: 20 points."),
    (a.Adjust(ANA, "one-turn", why="wow"), "Ana, deal 1: -25 (one-turn: wow)."),
    (
        a.Fix({ANA: Held(15), CY: Held(0)}),
        "Ana, deal 1: 15 points (was out). Cy, deal 1: 0 points (was 20).",
    ),
    (
        a.Join("Dee", after=ANA),
        "Dee joins from deal 2, after Ana. Dee is charged 10 for missing deal 1.",
    ),
    (a.Leave(CY), "Cy leaves."),
    (a.Join("CY", start=5), "Cy is back from deal 2. Cy is charged 5."),
    (a.Rename(DEE, "Di"), "Dee is now Di."),
    (a.Edit(Choices(dealer="di", decks=3)), "Di deals deal 2. The pack has 3 decks."),
    (a.Edit(Choices(jokers=1)), "The pack has 3 decks and 1 joker."),
    (a.Edit(Choices(decks=4)), "The pack has 4 decks and 1 joker."),
    (a.Edit(order=[CY, DEE, BEN, ANA]), "The order of play is Cy, Di, Ben, Ana."),
    (
        a.Edit(Choices(title="Xmas", date=dt.date(2025, 12, 25))),
        "The title is Xmas. The date is 2025-12-25 (was 2025-12-24).",
    ),
    (a.Edit(Choices(title="")), "The title is removed."),
    (a.Edit(Choices(load_rules("king"))), "The rules change from Ten-deal Shanghai to King Rummy."),
    (a.End(), "The game ends after 1 deal."),
    (a.Undo(), "Took back: The game ends after 1 deal."),
    (a.Redo(), "Restored: The game ends after 1 deal."),
]


def test_the_log_tells_every_kind_of_step(scorer):
    moves, texts = zip(*STORY, strict=True)
    _, *steps = tell(
        scorer.start(rules="shanghai-10", date=dt.date(2025, 12, 24)).do(*moves).game.record
    )
    assert tuple(step.text for step in steps) == texts
    assert not any(step.undone for step in steps)


def test_the_log_describes_a_step_after_an_undo_as_the_table_then_stood(scorer):
    scorer.start().do("ana 20", "ben 25").fix("ben 30").fix("ben 35").do(a.Undo()).fix("ben 40")
    *_, last = tell(scorer.game.record)
    assert last.text == "Ben, deal 1: 40 points (was 30)."
