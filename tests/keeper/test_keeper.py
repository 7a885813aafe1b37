"""The use cases, called as any front end would call them."""

import datetime as dt

import pytest
from msgspec.structs import replace

from scorekeeper import Card, InputError, load_rules
from scorekeeper.game import actions as a
from scorekeeper.game.actions import Choices, request_for, request_on
from scorekeeper.importing.sheets.stated import Options
from scorekeeper.keeper import Keeper
from scorekeeper.keeper.questions import Query, answer
from scorekeeper.report.story import echo, preview
from scorekeeper.rummy.hands import OUT, Held
from scorekeeper.season.period import Period
from tests.scorer import ANA, BEN, CY, DEE

EVERY_MOVE = [
    a.Buy(BEN),
    a.Redeal(),
    a.Score({CY: Held(5)}),
    a.Withdraw(CY),
    a.Score({ANA: OUT, BEN: Held(20), CY: Held(30)}),
    a.Fix({CY: Held(40)}),
    a.Adjust(BEN, -5, deal=1, why="cut"),
    a.Join("Dee", after=ANA, start="average"),
    a.Rename(DEE, "Di"),
    a.Leave(CY),
    a.Edit(Choices(dealer="ana", date=dt.date(2020, 1, 2))),
    a.End(),
    a.Undo(),
    a.Redo(),
]


@pytest.fixture
def keeper(scorer):
    return scorer.keeper


@pytest.fixture
def game(scorer):
    return scorer.start(rules="shanghai").game


def refusal(use_case, *arguments):
    with pytest.raises(InputError) as raised:
        use_case(*arguments)
    return raised.value


def test_a_card_is_never_taken_for_points(scorer, game):
    change = scorer.do(a.Score({ANA: OUT, BEN: Held(cards=(Card(7),)), CY: Held(7)})).receipt.change
    assert (change.before.totals(), change.after.totals()) == ([0, 0, 0], [0, 5, 7])
    assert echo(change) == [
        "Ana went out, total 0.",
        "Ben: 7 = 5, total 5.",
        "Cy: 7 points, total 7.",
    ]
    assert [warning.code for warning in change.warnings] == ["impossible-hand"]


def test_a_preview_says_what_a_hand_would_do(keeper, game):
    change = keeper.preview(request_on(game, a.Score({BEN: Held(20)}))).change
    assert preview(change, BEN) == ["20 points → total 20"]


def test_every_kind_of_step_and_the_ledger_that_they_make(scorer, keeper, game):
    assert {type(move) for move in EVERY_MOVE} == set(a.Move.__args__)
    assert scorer.do(*EVERY_MOVE[:-1]).game.status == "playing"
    game = scorer.do(EVERY_MOVE[-1]).game
    assert [(p.deal, p.seat, p.points, p.kind) for p in game.ledger()] == [
        (1, ANA, 0, "hand"),
        (1, BEN, 20, "hand"),
        (1, CY, 40, "hand"),
        (1, BEN, -5, "adjustment"),
        (2, DEE, 18, "charge"),
    ]
    assert (game.players, game.winners()) == (["Ana", "Di", "Ben", "Cy"], ["Ana"])
    assert len(keeper.seasons.league(period=Period(until=dt.date(2020, 1, 2)))[0].games) == 1
    commands = "buy redeal score withdraw score fix adjust join rename leave edit end undo redo"
    assert [step.command for step in game.record.steps] == commands.split()


@pytest.mark.parametrize("phone", [None, "Ana"])
def test_every_action_has_a_dry_run_and_is_safe_to_repeat(keeper, store, phone):
    sent = [request_for(a.NewGame(["Ana", "Ben", "Cy"], Choices(load_rules("shanghai"))))]
    assert keeper.preview(sent[0]).game.players == ["Ana", "Ben", "Cy"]
    assert not store.parent.exists()
    game = keeper.submit(sent[0]).game
    for move in EVERY_MOVE:
        sent.append(replace(request_on(game, move), phone=phone))
        before, rehearsed = store.read_bytes(), keeper.preview(sent[-1]).change
        assert store.read_bytes() == before
        game, before = keeper.submit(sent[-1]).game, store.read_bytes()
        assert game.record.steps[-1].entries == rehearsed.step.entries
        assert all(Keeper(store).submit(request).repeated for request in sent)
        assert store.read_bytes() == before


def test_a_repeat_says_if_it_was_taken_back(scorer, keeper, game):
    request = request_on(game, a.Score({BEN: Held(20)}))
    assert not keeper.submit(request).repeated and not keeper.submit(request).taken_back
    scorer.do(a.Undo())
    assert keeper.submit(request).taken_back and not scorer.game.open.hands


@pytest.mark.parametrize(
    "other", [a.Score({BEN: OUT}), a.Score({CY: Held(35)}), a.Buy(BEN), a.Undo(), a.End()]
)
def test_an_id_is_for_one_action(keeper, game, other):
    keeper.submit(request := request_on(game, a.Score({BEN: Held(35)})))
    assert refusal(keeper.submit, replace(request, action=other)).code == "id-reused"


def test_a_uuid_is_for_one_game(keeper, game):
    request = a.Request(game.record.uuid, a.NewGame(["Dee", "Eve"]))
    assert refusal(keeper.submit, request).code == "id-reused"
    assert refusal(keeper.submit, a.Request("nowhere", a.End())).code == "unknown-game"


def test_a_uuid_alone_finds_the_game(keeper, game):
    assert keeper.submit(a.Request(game.record.uuid, a.End())).game.status == "ended"


@pytest.mark.parametrize("move", [a.Score({ANA: OUT}), a.Buy(ANA), a.Redeal(), a.End()])
def test_a_move_for_a_deal_that_has_closed_is_refused(scorer, game, move):
    scorer.deals((0, 20, 30)).do("cy 20").refused(move, "wrong-deal", deal=1)
    scorer.do(move, deal=2)


def test_undo_takes_back_only_the_step_that_was_seen(scorer, game):
    seen = scorer.do("ben 20").receipt.change.step.id
    scorer.do("cy 30").refused(a.Undo(), "changed-meanwhile", last_done=seen)
    assert scorer.do(a.Undo()).do(a.Undo(), last_done=seen).totals["Ben"] == 0


def test_a_refusal_carries_its_remedy_as_data(scorer, game):
    (remedy,) = scorer.do("ben 20").refused("ben 25", "already-scored").remedies
    assert remedy.action == "fix"
    hands = {name: held.points for name, held in remedy.arguments[0].items()}
    assert (hands, remedy.options) == ({"Ben": 25}, {"deal": 1, "game": 1})


def test_two_clients_share_one_keeper(keeper, game):
    other = keeper.submit(request_for(a.NewGame(["Dee", "Eve"]))).game
    keeper.submit(request_on(game, a.Score({0: Held(20)})))
    keeper.submit(request_on(other, a.Score({0: Held(30)})))
    assert [keeper.games.latest(each).totals()[0] for each in (game, other)] == [20, 30]
    assert keeper.games.current_id() == other.id


def test_a_seat_that_has_changed_hands_is_not_scored(scorer, keeper, game):
    late = request_on(scorer.do(a.Join("Dee")).game, a.Score({DEE: OUT}))
    scorer.do(a.Undo())
    assert refusal(keeper.submit, late).code == "changed-meanwhile"
    scorer.do(a.Join("Eve"))
    assert refusal(keeper.submit, late).code == "changed-meanwhile"


@pytest.mark.parametrize(
    ("hands", "code"),
    [
        ({}, "no-hand"),
        ({-1: OUT}, "unknown-player"),
        ({3: OUT}, "unknown-player"),
        ({ANA: Held(10_000)}, "score-out-of-range"),
    ],
)
def test_values_are_checked_as_words_are(scorer, game, hands, code):
    scorer.refused(a.Score(hands), code)


def test_the_referee_answers_for_one_player_or_for_all(scorer, keeper):
    game = scorer.start(rules="ten-phases").do("ana=out ben=20 missed cy=20 missed").game
    query = Query("check", "777 / 888")

    def asked(player):
        return answer(keeper.in_use(None, game, player=player), query).valid

    assert (asked("ana"), asked("ben")) == (False, True)
    assert refusal(asked, None).code == "ambiguous-contract"


def test_games_go_out_and_come_back(scorer, keeper, game, tmp_path):
    scorer.do("ben 20")
    keeper.exports.write(keeper.exports.all("json"), tmp_path / "all.json")
    outcomes, _, warnings = Keeper(tmp_path / "other.json").imports.take(
        [tmp_path / "all.json"], Options()
    )
    assert ([(o.fate, o.game.totals()) for o in outcomes], warnings) == (
        [("added", [0, 20, 0])],
        [],
    )


def test_a_rematch_a_deletion_and_a_renaming(keeper, game):
    rematch = keeper.submit(request_for(a.NewGame(again=game.record.uuid))).game
    assert (rematch.players, rematch.rules) == (game.players, game.rules)
    keeper.games.delete(rematch.id)
    assert refusal(keeper.games.get).code == "no-game"
    assert [renamed.id for renamed in keeper.past.rename("ben", "Bo").games] == [game.id]
    assert keeper.games.resume(rematch.id).players == ["Ana", "Ben", "Cy"]
