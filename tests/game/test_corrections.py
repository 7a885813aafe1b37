"""Any order of entries, fixes and undos gives the totals of the same game entered cleanly."""

import random

import pytest
from msgspec.structs import replace

from scorekeeper import InputError, load_rules
from scorekeeper.game.actions import Adjust, Choices, Fix, Redo, Score, Undo
from scorekeeper.game.change import take_step
from scorekeeper.game.replay import replay
from scorekeeper.game.setup import new_record
from scorekeeper.rummy.hands import OUT, Held
from scorekeeper.rummy.rules import Bonus


def random_rules(rng):
    winner = rng.choice(["lowest", "highest", "last-left", "last-left"])
    ends = {"leader": 7, "only-scorer": 30, "each-deal-scored": 1}
    return replace(
        load_rules("points"),
        winner=winner,
        target=rng.choice([30, 60, *[None] * (winner != "last-left")]),
        deals_per_game=rng.choice(["any", "any", 3, 6]),
        ties=rng.choice(["shared", *["play-on"] * (winner != "last-left")]),
        hands_to=rng.choice(["self", "winner", "both"]) if winner == "highest" else "self",
        max_hand=rng.choice([None, 20]),
        resets=rng.choice([{}, {20: 10, 30: 20, 60: 5}]),
        bonuses={"double": Bonus(times=2, to="others")}
        | {
            key: Bonus(ends[key], at_end=key) for key in rng.sample(sorted(ends), rng.randint(0, 2))
        },
    )


def scores(rules, hands, doubled):
    held = {s: min(0 if n == "out" else n, rules.max_hand or 999) for s, n in hands.items()}
    times = {s: 2 ** sum(other != s and other in hands for other in doubled) for s in hands}
    if rules.hands_to == "self":
        return {s: held[s] * times[s] for s in held}
    lowest = [s for s in hands if hands[s] == "out"]
    lowest = lowest or [s for s in held if held[s] == min(held.values())]
    if len(lowest) > 1:
        return dict.fromkeys(held, 0)
    owed = {s: (held[s] - held[lowest[0]]) * times[s] for s in held}
    return {s: -owed[s] * (rules.hands_to == "both") for s in held} | {
        lowest[0]: sum(owed.values())
    }


def model(rules, players, deals):
    """From the complete deals as they now stand: the totals, the places, and the deals played."""
    sign = -1 if rules.winner == "highest" else 1
    totals, out, gains, finished = [0] * players, {}, [0] * players, False
    for number, (hands, doubled, extras) in enumerate(deals, 1):
        out = {s: number - 1 for s in range(players) if s not in hands} | out
        hands = {s: hand for s, hand in hands.items() if s not in out}
        for seat, points in scores(rules, hands, doubled).items():
            points += sum(n for s, n in extras if s == seat)
            gains[seat] += points > 0
            totals[seat] += points
            totals[seat] = rules.resets.get(totals[seat], totals[seat]) if points else totals[seat]
        reached = [s for s in hands if rules.target and totals[s] >= rules.target]
        if rules.winner == "last-left":
            out |= dict.fromkeys(reached, number)
            reached = players - len(out) < 2
        shared = totals.count(sign * min(sign * total for total in totals)) > 1
        due = reached or (rules.deals_per_game != "any" and number >= rules.deals_per_game)
        if finished := due and not (rules.ties == "play-on" and shared):
            break

    def places():
        keys = [(-out.get(s, 999), sign * totals[s]) for s in range(players)]
        return [sorted(keys).index(key) + 1 for key in keys]

    before = places()
    for bonus in rules.bonuses.values() if finished else ():
        for seat in range(players) if bonus.at_end else ():
            earned = {"leader": before[seat] == 1, "only-scorer": 0 < gains[seat] == sum(gains)}
            totals[seat] += bonus.points * earned.get(bonus.at_end, gains[seat])
    return totals, places(), number if finished else None


def random_move(rng, game):
    def hand():
        return rng.choice([OUT, *map(Held, (0, 5, 10, 10, 20, 25, 40))])

    deal, seat = rng.randint(1, len(game.entered) + 1), rng.randrange(len(game.names))
    new = Score({s: hand() for s in game.waiting[: rng.choice([1, 9])]})
    fixes = [Fix({seat: hand()}, deal), Adjust(seat, rng.choice([-10, 10, "double"]), deal)]
    return rng.choices([new, *fixes, Undo(), Redo()], [10, 8, 2, 3, 1])[0]


def as_entered(game):
    """Straight from the steps in force, and with nothing that replaying them works out."""
    deals = [({}, [], []) for _ in range(game.open.number)]
    for entry in (entry for step in game.record.history().done for entry in step.entries):
        hands, doubled, extras = deals[entry.deal - 1]
        if hasattr(entry, "out"):
            hands[entry.seat] = "out" if entry.out else entry.points
        elif hasattr(entry, "times"):
            doubled.append(entry.seat)
        else:
            extras.append((entry.seat, entry.points))
    return deals


@pytest.mark.parametrize("seed", range(60))
def test_against_a_model(seed):
    rng = random.Random(seed)
    rules, players = random_rules(rng), rng.randint(2, 4)
    game = replay(new_record("ABCD"[:players], rules, Choices()))
    for _ in range(50):
        try:
            game = take_step(game, random_move(rng, game)).after
        except InputError:
            continue
        assert replay(game.record, thorough=True).ledger() == game.ledger()
        *complete, _ = entered = as_entered(game)
        for deal, (hands, _, _) in zip((*game.entered, game.open), entered, strict=True):
            assert {*deal.hands, *(s for s, hand in deal.aside.items() if hand)} == set(hands)
        if complete:
            totals, places, last = model(rules, players, complete)
            assert (game.status == "finished", len(game.closed)) == (
                bool(last),
                last or len(complete),
            )
            if last or not game.open.touched:
                assert game.totals() == totals
                assert [s.place for s in sorted(game.standings(), key=lambda s: s.seat)] == places


def test_a_correction_that_changes_nothing_offers_the_deal_before(scorer):
    scorer.start().do("0 43 20", "ben 33").fix("ben 33")
    (notice,) = scorer.receipt.warnings
    assert (notice.code, notice.remedies[0].options["deal"]) == ("same-hand", 1)
    assert scorer.fix("ben 35").warnings == {}
