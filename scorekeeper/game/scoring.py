"""The checks on hands, as they are entered and as they are corrected."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.game.actions import Adjust, Hands, Score
from scorekeeper.game.game import Game
from scorekeeper.game.incidents import adjust, is_unearned, lost, not_the_winner, require_modest
from scorekeeper.game.proposal import Proposal, counted_deal, open_deal, require_seated
from scorekeeper.game.record import Adjustment, Entry, Hand, Multiplier, Total, Withdrawal, bonus_of
from scorekeeper.game.state import Deal
from scorekeeper.language import tr, translated, trn
from scorekeeper.rummy.hands import OUT, Held, doubts
from scorekeeper.rummy.notation import to_stored
from scorekeeper.wording import listing


def score(game: Game, move: Score) -> Proposal:
    deal, hands = open_deal(game), move.hands
    for seat, held in hands.items():
        require_seated(game, deal, seat)
        if seat in deal.hands:
            fixing = _fixing(tr("To change it"), game, deal, {seat: held})
            raise InputError("already-scored", _already_scored(game, deal, seat), fixing)
    bonuses = [adjust(game, Adjust(seat, name, deal.number)) for seat, name in move.bonuses]
    won = [entry for bonus in bonuses for entry in bonus.entries]
    deal = replace(
        deal,
        adjustments=[*deal.adjustments, *(each for each in won if isinstance(each, Adjustment))],
        multipliers=[*deal.multipliers, *(each for each in won if isinstance(each, Multiplier))],
    )
    require_modest(deal)
    entries, warnings, hints = _hands(game, deal, hands)
    _refuse_unearned(game, deal, entries, won)
    return Proposal([*entries, *won], [*warnings, *(w for b in bonuses for w in b.warnings)], hints)


def _refuse_unearned(game: Game, deal: Deal, hands: Sequence[Entry], won: list[Entry]) -> None:
    """`tom 5 undercut sue 2` may well mean that Tom was undercut."""
    deal = replace(deal, hands=deal.hands | {h.seat: h for h in hands if isinstance(h, Hand)})
    for each in deal.for_going_out:
        if each in won and is_unearned(game, deal, each.seat, each.bonus):
            advice = tr("Put a bonus after the hand of whoever earned it.")
            raise InputError("ambiguous-hand", f"{not_the_winner(game, deal, each.seat)} {advice}")


def _already_scored(game: Game, deal: Deal, seat: int) -> str:
    return tr(
        "{name} already has {score} in deal {deal}, which is waiting for {names}.",
        name=game.names[seat],
        score=deal.hands[seat].points if game.scheme.entry.points else tr("a result"),
        deal=deal.number,
        names=listing(game.named(game.waiting)),
    )


def fix(game: Game, hands: Hands, number: int | None) -> Proposal:
    if game.totals_only and number is None:
        return Proposal([_total(seat, held) for seat, held in hands.items()])
    deal = game.last_deal_with(hands) if number is None else counted_deal(game, number)
    if deal is None or not hands.keys() <= deal.hands.keys():
        for seat in hands if deal else ():
            require_seated(game, deal or game.open, seat)
        remedy = Remedy(tr("To enter a new hand"), "score", help=True)
        if hands.keys() <= set(game.waiting):
            remedy = Remedy(tr("To enter it as new"), "score", _by_name(game, hands), game=game.id)
        names = listing(game.named(list(hands)))
        if number is None:
            message = trn(
                "No deal has a hand for {names}.",
                "No deal has a hand for each of {names}.",
                len(hands),
                names=names,
            )
        else:
            absent = listing(game.named([s for s in hands if deal and s not in deal.hands]))
            message = tr("Deal {deal} has no hand for {names}.", deal=number, names=absent)
        raise InputError("nothing-to-fix", message, remedy)
    entries, warnings, hints = _hands(game, deal, hands)
    if number is None and deal.number > 1 and all(hand in deal.hands.values() for hand in entries):
        message = tr("That changes nothing in deal {deal}.", deal=deal.number)
        earlier = _fixing(tr("If it was the deal before"), game, game.deal(deal.number - 1), hands)
        warnings = [*warnings, Notice("same-hand", message, earlier)]
    return Proposal(entries, warnings, hints)


def withdraw(game: Game, seat: int) -> Proposal:
    if seat not in (deal := open_deal(game)).hands:
        message = tr(
            "{name} has no hand in deal {deal} to take away.",
            name=game.names[seat],
            deal=deal.number,
        )
        raise InputError("nothing-to-fix", message)
    return Proposal([Withdrawal(deal.number, seat)])


def _total(seat: int, held: Held) -> Total:
    if held.cards or held.out or held.points is None:
        raise InputError("no-hand", tr("This game has only totals. Give a number, such as 120."))
    return Total(seat, held.points)


def _by_name(game: Game, hands: Hands) -> dict[str, Held]:
    return {game.names[seat]: held for seat, held in hands.items()}


def _fixing(purpose: str, game: Game, deal: Deal, hands: Hands) -> Remedy:
    return Remedy(purpose, "fix", _by_name(game, hands), deal=deal.number, game=game.id)


def _hands(game: Game, deal: Deal, hands: Hands) -> Proposal:
    if not hands:
        raise InputError("no-hand", tr("No hand was given."))
    entries, warnings = {}, []
    for seat, held in hands.items():
        name = game.names[seat]
        try:
            entries[seat] = _hand(game, deal, seat, held)
        except InputError as error:
            if error.code == "down-or-missed":
                error.remedies = _either_way(game, deal, hands, seat)
            raise error.after(
                tr("{name}'s hand:", name=name) + " " if len(hands) > 1 else ""
            ) from None
        found = doubts(
            held, game.rules_in(deal.number), game.contract(deal.number, seat), game.pack
        )
        for doubt in found:
            if doubt.code == "negative-hand":
                doubt.remedies = _as_a_bonus(game, deal, hands, seat)
            warnings.append(doubt.after(f"{name}: "))
    deal = replace(deal, hands=deal.hands | entries)
    warnings += [*_check_going_out(game, deal, hands), *_unearned_bonuses(game, deal, hands)]
    return Proposal(list(entries.values()), warnings, {s: held.hint for s, held in hands.items()})


def _hand(game: Game, deal: Deal, seat: int, held: Held) -> Hand:
    rules, earlier = game.rules_in(deal.number), deal.hands.get(seat)
    if not game.scheme.entry.points:
        if held.points or held.cards:
            raise InputError(
                "no-points",
                tr(
                    "{title} has no points. Say out, down or missed.", title=translated(rules.title)
                ),
            )
        made = _went_down(held, None)
        return Hand(deal.number, seat, 0, out=held.nothing_left, made=made, counted=False)
    if held.uncounted:
        # The word alone corrects a hand that is there, unless that was nothing but going out.
        possible = earlier and earlier.counted and (held.made or seat not in deal.empty_handed)
        if not (earlier and possible and game.scheme.entry.outcome and held.made is not None):
            example = held._replace(points=35)
            raise InputError(
                "no-hand", tr("The cards or points are missing, as in {example}.", example=example)
            )
        return replace(earlier, made=held.made)
    kept = earlier.made if earlier and seat not in deal.empty_handed else None
    down = _went_down(held, kept) if game.scheme.entry.outcome else None
    if held.cards and not game.scheme.entry.cards:
        raise InputError(
            "no-hand",
            tr(
                "{title} is kept in points. Give a number, such as 35.",
                title=translated(rules.title),
            ),
        )
    if (points := held.worth(rules)) < 0 and game.scheme.tally.transfers:
        message = tr("Hands go to the winner here, so none is below 0. Give what was left in it.")
        raise InputError("score-out-of-range", message)
    return Hand(deal.number, seat, points, to_stored(held.cards), held.out, down)


def _went_down(held: Held, kept: bool | None) -> bool:
    if held.nothing_left and held.made is False:
        raise InputError(
            "ambiguous-hand", tr("Nobody goes out without going down. Say one or the other.")
        )
    if held.unsaid and kept is None:
        raise InputError(
            "down-or-missed", tr("Points do not show who went down. Add down or missed.")
        )
    return bool(kept if held.unsaid else held.made or held.nothing_left)


def _as_a_bonus(game: Game, deal: Deal, hands: Hands, seat: int) -> tuple[Remedy, ...]:
    if len(hands) > 1:
        return (Remedy(tr("For a bonus"), "adjust", help=True),)
    name, points = game.names[seat], hands[seat].points
    return (
        Remedy(tr("If it is a bonus"), "undo", game=game.id),
        Remedy(tr("Then"), "adjust", name, points, deal=deal.number, game=game.id),
    )


def _either_way(game: Game, deal: Deal, hands: Hands, seat: int) -> tuple[Remedy, ...]:
    if sum(held.unsaid for held in hands.values()) > 1 or hands[seat].uncounted:
        return ()
    command = "fix" if seat in deal.hands else "score"

    def saying(purpose: str, made: bool) -> Remedy:
        said = _by_name(game, {**hands, seat: hands[seat]._replace(made=made)})
        return Remedy(purpose, command, said, deal=deal.number, game=game.id)

    return saying(tr("If {name} did", name=game.names[seat]), True), saying(tr("If not"), False)


def _check_going_out(game: Game, deal: Deal, new: Hands) -> list[Notice]:
    """`deal` has the new hands in it."""
    every = filter(None, (*deal.hands.values(), *deal.aside.values()))
    outs, zeros = [hand.seat for hand in every if hand.out], deal.empty_handed
    if len(outs) > 1:
        both = tr(
            "{names} cannot both go out in deal {deal}.",
            names=listing(game.named(outs)),
            deal=deal.number,
        )
        if earlier := listing(game.named([seat for seat in outs if seat not in new])):
            remedy = Remedy(
                tr("If it was not {name}, first correct that hand", name=earlier), "fix", help=True
            )
            raise InputError("second-out", both, remedy)
        raise InputError("second-out", both + " " + tr("Correct the others."))
    if not game.scheme.has_one_out:
        return []
    # Where there is no contract, the others meld what they can, which may be everything.
    free = not any(contract.melds for contract in game.contracts(deal.number))
    if len(zeros) > 1 and new.keys() & zeros and not free:
        message = tr(
            "{names} have 0 in deal {deal}, but only one goes out.",
            names=listing(game.named(zeros)),
            deal=deal.number,
        )
        return [Notice("several-out", message)]
    if not zeros and deal.complete:
        likely = [hand for hand in deal.hands.values() if hand.made] or list(deal.hands.values())
        least = min(hand.points for hand in likely)
        seat = next(hand.seat for hand in likely if hand.points == least)
        remedy = _fixing(tr("If {name} did, say", name=game.names[seat]), game, deal, {seat: OUT})
        return [
            Notice("nobody-out", tr("Nobody went out in deal {deal}.", deal=deal.number), remedy)
        ]
    return []


def _unearned_bonuses(game: Game, deal: Deal, new: Hands) -> Iterator[Notice]:
    """One for winning the deal stays, though the hand that earned it turns out not to have."""
    for entry in deal.for_going_out:
        name, bonus, number = game.names[entry.seat], bonus_of(entry), deal.number
        bears_on_it = entry.seat in new or game.scheme.tally.transfers
        if bears_on_it and is_unearned(game, deal, entry.seat, bonus):
            facts = {"name": name, "bonus": bonus, "deal": number}
            message = tr(
                "{name}'s {bonus} in deal {deal} is for going out, and still counts.", **facts
            )
            if lost(game, deal, entry.seat):
                message = tr(
                    "{name}'s {bonus} in deal {deal} is for the winner, and still counts.", **facts
                )
            purpose = tr("To take it away")
            taking = Remedy(purpose, "adjust", name, "no", bonus, deal=number, game=game.id)
            yield Notice("unearned-bonus", message, taking)
