"""The checks on the rest of what happens in a deal: bonuses, buys, a misdeal, an early end."""

from collections.abc import Iterator
from math import prod

from msgspec.structs import replace

from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.game.actions import Adjust
from scorekeeper.game.game import Game
from scorekeeper.game.names import bonus_matches, clean_text
from scorekeeper.game.proposal import Proposal, counted_deal, open_deal, require_seated
from scorekeeper.game.record import (
    Adjustment,
    Allowance,
    Award,
    Buy,
    End,
    Multiplier,
    Redeal,
    Retraction,
    bonus_of,
)
from scorekeeper.game.state import Deal
from scorekeeper.language import tr, translated, trn
from scorekeeper.rummy.hands import within_limits
from scorekeeper.rummy.rules import Bonus
from scorekeeper.wording import did_you_mean, listing, quoted

MOST_TIMES = 1000  # for one hand, with every multiplier on it


def adjust(game: Game, move: Adjust) -> Proposal:
    if move.retract:
        return _retract(game, move)
    seat, name, why = move.seat, game.names[move.seat], clean_text(move.why, "reason")
    if not (game.scheme.entry.points or (game.rules.bonuses and isinstance(move.amount, str))):
        raise InputError(
            "no-points", tr("{title} has no points to adjust.", title=translated(game.rules.title))
        )
    if isinstance(move.amount, int):
        label, bonus = "", Bonus(within_limits(move.amount, game.scheme.entry.most))
    else:
        bonus = game.rules.bonuses[label := _find_bonus(game, move.amount)]
        why = clean_text(f"{label}: {why}" if why else label, "reason")
    if bonus.at_end:
        message = tr("The bonus {bonus} is paid by itself, once the game is finished.", bonus=label)
        raise InputError("unknown-bonus", message)
    usual = deal_won(game, seat, label) if bonus.going_out else len(game.counted)
    deal = counted_deal(game, number := usual if move.deal is None else move.deal)
    require_seated(game, deal, seat)
    entry: Award
    if bonus.buys:
        entry = Allowance(number, seat, bonus.buys, why)
    elif bonus.times is None:
        entry = Adjustment(number, seat, bonus.points or 0, why, label, bonus.going_out)
    else:
        others = bonus.to == "others"
        entry = Multiplier(number, seat, bonus.times, why, others, bonus.going_out, label)
        require_modest(replace(deal, multipliers=[*deal.multipliers, entry]))
    warnings = []
    shown_by_hands = bonus.going_out and game.scheme.is_won_by_going_out
    if shown_by_hands and is_unearned(game, deal, seat, label):
        warnings.append(Notice("unearned-bonus", not_the_winner(game, deal, seat)))
    if entry in deal.awards:
        message = tr(
            "{name} already had the same adjustment in deal {deal}.", name=name, deal=number
        )
        warnings.append(Notice("repeated-adjustment", message))
    return Proposal([entry], warnings)


def _retract(game: Game, move: Adjust) -> Proposal:
    """The latest time that it was given, even under rules that have since been changed."""
    deals = game.counted if move.deal is None else [counted_deal(game, move.deal)]
    given = {bonus_of(each): each for d in deals for each in d.awards if each.seat == move.seat}
    given.pop("", None)
    if len(found := bonus_matches(str(move.amount), {*given, *game.rules.bonuses})) != 1:
        found = [_find_bonus(game, str(move.amount))]
    if found[0] in given:
        return Proposal([Retraction(given[found[0]])])
    name = game.names[move.seat]
    message = (
        tr("{name} has no {bonus} to take away.", name=name, bonus=found[0])
        if move.deal is None
        else tr("{name} has no {bonus} in deal {deal}.", name=name, bonus=found[0], deal=move.deal)
    )
    raise InputError(
        "nothing-to-fix", message, Remedy(tr("To see every step"), "log", game=game.id)
    )


def deal_won(game: Game, seat: int, bonus: str) -> int:
    """A bonus for going out is called before the hands are counted, or just after."""
    if game.over or not game.closed:
        return max(len(game.counted), 1)
    last, now = game.closed[-1], game.open
    claimed = any((each.seat, each.bonus) == (seat, bonus) for each in last.for_going_out)
    if game.scheme.is_won_by_going_out or game.rules.bonuses[bonus].empty_hand:
        won = seat in last.empty_handed
        lost_this_one = seat not in now.empty_handed and (seat in now.hands or now.empty_handed)
    else:
        won, lost_this_one = seat in last.hands and game.winner_of(last) in (seat, None), False
    under_way = (now.hands or now.buys) and not lost_this_one
    return last.number if won and not (claimed or under_way) else now.number


def is_unearned(game: Game, deal: Deal, seat: int, bonus: str) -> bool:
    """For a bonus that only a deal's winner gets: do the hands show that this seat is not?"""
    if seat not in deal.hands:
        return False
    if game.scheme.is_won_by_going_out:
        return deal.out != seat
    if game.rules.bonuses.get(bonus, Bonus()).empty_hand:
        return seat not in deal.empty_handed
    return lost(game, deal, seat)


def lost(game: Game, deal: Deal, seat: int) -> bool:
    """Did the hands go to somebody else?"""
    return game.scheme.tally.transfers and game.winner_of(deal) not in (seat, None)


def not_the_winner(game: Game, deal: Deal, seat: int) -> str:
    who = {"name": game.names[seat], "deal": deal.number}
    if lost(game, deal, seat):
        return tr("That bonus is for the winner, and {name} did not win deal {deal}.", **who)
    return tr("That bonus is for going out, and {name} did not in deal {deal}.", **who)


def require_modest(deal: Deal) -> None:
    if any(prod(m.times or 1 for m in deal.multipliers_of(s)) > MOST_TIMES for s in deal.seated):
        message = tr(
            "Bonuses may multiply a hand by at most {most} in deal {deal}.",
            most=MOST_TIMES,
            deal=deal.number,
        )
        raise InputError("score-out-of-range", message)


def _find_bonus(game: Game, asked: str) -> str:
    bonuses = game.rules.bonuses
    if len(found := bonus_matches(asked, bonuses)) == 1:
        return found[0]
    cause = (
        tr("{text} is not a whole number or a bonus.", text=quoted(asked))
        if asked
        else tr("The points are missing.")
    )
    advice = tr("Give points, such as -25.")
    if called := game.called_bonuses:
        advice = tr(
            "Give points, such as -25, or a bonus: {bonuses}.", bonuses=listing(called, "or")
        )
    raise InputError("unknown-bonus", f"{cause}{did_you_mean(asked, bonuses)} {advice}")


def buy(game: Game, seat: int) -> Proposal:
    deal = open_deal(game)
    require_seated(game, deal, seat)
    if not game.rules.has_buys:
        raise InputError(
            "no-buys",
            tr("{title} has no buying.", title=translated(game.rules.title)),
            Remedy(tr("To see which games do"), "rules", list=True),
            Remedy(tr("To change this one's rules"), "edit", help=True),
        )
    excesses = _excesses(game, deal, seat)
    return Proposal([Buy(deal.number, seat)], [Notice("too-many-buys", each) for each in excesses])


def _excesses(game: Game, deal: Deal, seat: int) -> Iterator[str]:
    """The limits that one more buy would pass."""
    name, bought = game.names[seat], deal.buys.count(seat) + 1
    facts = {"deal": deal.number, "name": name, "bought": bought}
    if not (limit := game.contract(deal.number, seat).buys):
        yield tr("Deal {deal} allows no buys, and {name} has now made {bought}.", **facts)
    elif bought > limit:
        yield trn(
            "Deal {deal} allows {n} buy each, and {name} has now made {bought}.",
            "Deal {deal} allows {n} buys each, and {name} has now made {bought}.",
            limit,
            **facts,
        )
    in_all, bought = game.buys_allowed(seat), game.buys(seat) + 1
    if in_all is not None and bought > in_all:
        yield trn(
            "The game allows {n} buy each, and {name} has now made {bought}.",
            "The game allows {n} buys each, and {name} has now made {bought}.",
            in_all,
            name=name,
            bought=bought,
        )


def redeal(game: Game) -> Proposal:
    deal = open_deal(game)
    if not (deal.hands or deal.buys or deal.for_going_out):
        reopening = Remedy(tr("To reopen the deal before it"), "undo", game=game.id)
        raise InputError(
            "nothing-to-clear",
            tr("Deal {deal} has no hands or buys to clear, so just deal again.", deal=deal.number),
            *([reopening] if game.closed else []),
        )
    return Proposal([Redeal(deal.number)])


def end(game: Game) -> Proposal:
    deal = open_deal(game)
    warning = Notice(
        "deal-abandoned",
        tr(
            "Deal {deal} was not completed, so what was entered for it does not count.",
            deal=deal.number,
        ),
        Remedy(tr("To reopen it"), "undo", game=game.id),
    )
    return Proposal(
        [End()], [warning] if deal.hands or deal.adjustments or deal.multipliers else []
    )
