"""The checks on what happens in a deal: hands, bonuses, buys, a misdeal and an early end."""

from collections.abc import Mapping

from msgspec.structs import replace

from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.game.course import Game, best
from scorekeeper.game.names import clean_text, person
from scorekeeper.game.proposal import Proposal, counted_deal, open_deal, require_seated
from scorekeeper.game.record import Adjustment, Buy, End, Hand, Redeal
from scorekeeper.game.state import Deal
from scorekeeper.rummy.cards import spell
from scorekeeper.rummy.hands import OUT, Held, doubts, within_limits
from scorekeeper.rummy.rules import Bonus
from scorekeeper.wording import did_you_mean, listing, plural, quoted

Hands = Mapping[int, Held]  # by seat


def score(game: Game, hands: Hands, number: int | None) -> Proposal:
    deal = open_deal(game)
    if number not in (None, deal.number):
        raise InputError(
            "wrong-deal",
            f"That was meant for deal {number}, but the game is at deal {deal.number}, so it was "
            "not recorded.",
            Remedy("To correct a closed deal", "fix", help=True),
        )
    for seat, held in hands.items():
        require_seated(game, deal, seat)
        if seat in deal.hands:
            raise InputError(
                "already-scored",
                f"{game.names[seat]} already has {deal.hands[seat].points} in deal {deal.number}, "
                f"which is waiting for {listing(game.named(game.waiting))}.",
                _fixing("To change it", game, deal, {seat: held}),
            )
    return _hands(game, deal, hands)


def fix(game: Game, hands: Hands, number: int | None) -> Proposal:
    deals = game.counted if number is None else [counted_deal(game, number)]
    deal = next((deal for deal in reversed(deals) if hands.keys() <= deal.hands.keys()), None)
    if deal is None:
        for seat in hands if number else ():
            require_seated(game, deals[0], seat)
        where = "No deal has a" if number is None else f"Deal {number} has no"
        each = "each of " if len(hands) > 1 else ""
        remedy = Remedy("To enter a new hand", "score", help=True)
        if hands.keys() <= set(game.waiting):
            remedy = Remedy("To enter it as new", "score", _by_name(game, hands), game=game.id)
        message = f"{where} hand for {each}{listing(game.named(list(hands)))}."
        raise InputError("nothing-to-fix", message, remedy)
    return _hands(game, deal, hands)


def _by_name(game: Game, hands: Hands) -> dict[str, Held]:
    return {game.names[seat]: held for seat, held in hands.items()}


def _fixing(purpose: str, game: Game, deal: Deal, hands: Hands) -> Remedy:
    return Remedy(purpose, "fix", _by_name(game, hands), deal=deal.number, game=game.id)


def _hands(game: Game, deal: Deal, hands: Hands) -> Proposal:
    if not hands:
        raise InputError("no-hand", "No hand was given.")
    entries, warnings = {}, []
    for seat, held in hands.items():
        name = game.names[seat]
        try:
            points = held.worth(game.rules)
        except InputError as error:
            raise error.after(f"{name}'s hand: " if len(hands) > 1 else "") from None
        entries[seat] = Hand(deal.number, seat, points, spell(held.cards), held.out)
        found = doubts(held, game.rules, game.contract(deal.number), game.pack)
        warnings += [doubt.after(f"{name}: ") for doubt in found]
    warnings += _check_going_out(game, replace(deal, hands=deal.hands | entries), hands)
    return Proposal(list(entries.values()), warnings, {s: held.hint for s, held in hands.items()})


def _check_going_out(game: Game, deal: Deal, new: Hands) -> list[Notice]:
    """`deal` has the new hands in it."""
    outs, zeros = [seat for seat, hand in deal.hands.items() if hand.out], deal.empty_handed
    if len(outs) > 1:
        both = f"{listing(game.named(outs))} cannot both go out in deal {deal.number}."
        if earlier := listing(game.named([seat for seat in outs if seat not in new])):
            remedy = Remedy(f"If it was not {earlier}, first correct that hand", "fix", help=True)
            raise InputError("second-out", both, remedy)
        raise InputError("second-out", f"{both} Give the others their points or cards.")
    if len(zeros) > 1 and new.keys() & zeros:
        several = f"{listing(game.named(zeros))} have 0 in deal {deal.number}"
        return [Notice("several-out", f"{several}, but only one goes out.")]
    if not zeros and deal.complete:
        least = best(hand.points for hand in deal.hands.values())
        seat = next(seat for seat, hand in deal.hands.items() if hand.points == least)
        remedy = _fixing(f"If {game.names[seat]} did, say", game, deal, {seat: OUT})
        return [Notice("nobody-out", f"Nobody went out in deal {deal.number}.", remedy)]
    return []


def adjust(game: Game, seat: int, amount: int | str, number: int | None, why: str) -> Proposal:
    name, why = game.names[seat], clean_text(why, "reason")
    if isinstance(amount, int):
        bonus = Bonus(within_limits(amount))
    else:
        label = _find_bonus(game, amount)
        bonus = game.rules.bonuses[label]
        why = clean_text(f"{label}: {why}" if why else label, "reason")
    if number is None:
        just_played = max((deal.number for deal in game.counted if deal.hands), default=1)
        number = just_played if bonus.going_out else len(game.counted)
    deal = counted_deal(game, number)
    require_seated(game, deal, seat)
    entry, warnings = Adjustment(number, seat, bonus.points or 0, why), []
    if bonus.going_out and seat in deal.hands and deal.out != seat:
        message = f"That bonus is for going out, and {name} did not in deal {number}."
        warnings.append(Notice("unearned-bonus", message))
    if entry in deal.adjustments:
        message = f"{name} already had the same adjustment in deal {number}."
        warnings.append(Notice("repeated-adjustment", message))
    return Proposal([entry], warnings)


def _find_bonus(game: Game, asked: str) -> str:
    bonuses = game.rules.bonuses
    for name in bonuses:
        if person(name).replace(" ", "-") == person(asked).replace(" ", "-"):
            return name
    named = f", or a bonus: {listing(bonuses, 'or')}" if bonuses else ""
    cause = f"{quoted(asked)} is not a number or a bonus." if asked else "The points are missing."
    raise InputError(
        "unknown-bonus", f"{cause}{did_you_mean(asked, bonuses)} Give points, such as -25{named}."
    )


def buy(game: Game, seat: int) -> Proposal:
    deal = open_deal(game)
    require_seated(game, deal, seat)
    if not any(contract.buys for contract in game.rules.contracts()):
        raise InputError(
            "no-buys",
            f"{game.rules.title} has no buying.",
            Remedy("To see which games do", "rules", list=True),
            Remedy("To change this one's rules", "edit", help=True),
        )
    limit, bought = game.contract().buys, deal.buys.count(seat) + 1
    warning = Notice(
        "too-many-buys",
        f"Deal {deal.number} allows {plural(limit, 'buy') + ' each' if limit else 'no buys'}, "
        f"and {game.names[seat]} has now made {bought}.",
    )
    return Proposal([Buy(deal.number, seat)], [warning] if bought > limit else [])


def redeal(game: Game) -> Proposal:
    deal = open_deal(game)
    if not deal.hands and not deal.buys:
        reopening = Remedy("To reopen the deal before it", "undo", game=game.id)
        raise InputError(
            "nothing-to-clear",
            f"Deal {deal.number} has no hands or buys to clear, so just deal again.",
            *([reopening] if game.closed else []),
        )
    return Proposal([Redeal(deal.number)])


def end(game: Game) -> Proposal:
    deal = open_deal(game)
    warning = Notice(
        "deal-abandoned",
        f"Deal {deal.number} was not completed, so what was entered for it does not count.",
    )
    return Proposal([End()], [warning] if deal.hands or deal.adjustments else [])
