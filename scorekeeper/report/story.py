"""A game's steps in words: the log, the echo of an entry, and how two copies differ."""

import datetime as dt
from collections.abc import Collection, Iterator
from itertools import zip_longest
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from scorekeeper.game import record as r
from scorekeeper.game.change import Change
from scorekeeper.game.copies import Difference, differences
from scorekeeper.game.game import Game
from scorekeeper.game.ledger import Reset
from scorekeeper.game.record import REDO, UNDO, Adjustment, Buy, Charge, Hand
from scorekeeper.game.replay import walk
from scorekeeper.game.state import Deal
from scorekeeper.language import tr, translated, trc, trn
from scorekeeper.report.layout import layout
from scorekeeper.report.sheet import chances, points_text, reason
from scorekeeper.rummy.cards import show
from scorekeeper.rummy.notation import from_stored
from scorekeeper.rummy.rules import NO_LIMIT
from scorekeeper.wording import listing, numbers_text, plural

_MOST_SHOWN = 24


class Told(NamedTuple):
    at: dt.datetime
    command: str
    text: str
    undone: bool


def hand_text(hand: r.Hand, brief: bool = False) -> str:
    count = str(hand.points) if brief else points_text(hand.points)
    if hand.cards and not brief:
        count = f"{show(from_stored(hand.cards))} = {hand.points}"
    if hand.out:
        return trc("a hand", "out")
    word = {True: trc("a hand", "down"), False: trc("a hand", "missed"), None: ""}[hand.made]
    return ", ".join(filter(None, [count * hand.counted, word]))


def tell(record: r.Record) -> Iterator[Told]:
    """The start and every step, each described as the game stood when it was taken."""
    in_force = {step.id for step in record.history().done}
    texts: dict[str, str] = {}
    setup = record.setup
    if setup.totals:
        totals = (f"{name} {n}" for name, n in zip(setup.players, setup.totals, strict=False))
        yield Told(setup.at, "result", tr("Totals: {totals}.", totals=", ".join(totals)), False)
    else:
        yield Told(setup.at, "new", tr("Seated: {names}.", names=", ".join(setup.players)), False)
    for step, subject, game in walk(record):
        if game and step is subject:
            texts[step.id] = " ".join(
                f"{clause}{source(step)}." for clause in clauses(game, step.entries)
            )
        text = texts[subject.id]
        if step.command == UNDO:
            text = tr("Took back{source}: {step}", source=source(step), step=text)
        elif step.command == REDO:
            text = tr("Restored{source}: {step}", source=source(step), step=text)
        yield Told(step.at, step.command, text, step is subject and step.id not in in_force)


def source(step: r.Step) -> str:
    if not step.phone:
        return ""
    owner = step.phone.owner
    return " " + (tr("(from {name}'s phone)", name=owner) if owner else tr("(from a phone)"))


def clauses(game: Game, entries: tuple[r.Entry, ...]) -> list[str]:
    """What each entry does to `game`, which is from before them."""
    names = dict(enumerate(game.names)) | {e.seat: e.name for e in entries if isinstance(e, r.Join)}
    return [_clause(game, entry, names) for entry in entries]


def _clause(game: Game, entry: r.Entry, names: dict[int, str]) -> str:  # noqa: C901 (a case each)
    subject = entry.award if isinstance(entry, r.Retraction) else entry
    of = {"name": names.get(getattr(subject, "seat", -1)), "deal": getattr(subject, "deal", None)}
    match entry:
        case r.Hand() | r.Adjustment() | r.Multiplier() | r.Allowance():
            return tr("{name}, deal {deal}: {amount}", amount=_amount(game, entry), **of)
        case r.Retraction(award):
            return tr("{name}, deal {deal}: no longer {amount}", amount=_amount(game, award), **of)
        case r.Withdrawal():
            was = hand_text(game.deal(entry.deal).hands[entry.seat], brief=True)
            return tr("{name}'s hand in deal {deal} is taken away (was {hand})", hand=was, **of)
        case r.Charge() if entry.missed:
            return trn(
                "{name} is charged {points} for missing deal {numbers}",
                "{name} is charged {points} for missing deals {numbers}",
                len(entry.missed),
                points=entry.points,
                numbers=numbers_text(entry.missed),
                **of,
            )
        case r.Charge():
            return tr("{name} is charged {points}", points=entry.points, **of)
        case r.Restart() if entry.if_knocked_out:
            return tr("{name} is back in on {total}, from deal {deal}", total=entry.total, **of)
        case r.Restart():
            return tr("{name} starts on {total}, from deal {deal}", total=entry.total, **of)
        case r.Total(seat, total):
            was_on = game.totals()[seat]
            return tr("{name}'s total: {total} (was {earlier})", total=total, earlier=was_on, **of)
        case r.Buy():
            return tr("{name} buys in deal {deal}", **of)
        case r.Redeal():
            return tr("Deal {deal} is cleared, to be dealt again", **of)
        case r.NewRules(rules) if replace(rules, target=game.rules.target) == game.rules != rules:
            if rules.target:
                return tr("The target is {target}", target=rules.target)
            return tr("The target is removed")
        case r.NewRules():
            return tr(
                "The rules change from {old} to {new}",
                old=translated(game.rules.title),
                new=translated(entry.rules.title),
            )
        case r.End():
            return trn(
                "The game ends after {n} deal", "The game ends after {n} deals", len(game.closed)
            )
        case r.Join(after=after):
            joins = tr("{name} joins from deal {deal}", **of)
            if entry.seat < len(game.names):
                joins = tr("{name} is back from deal {deal}", **of)
            return joins if after is None else f"{joins}, " + tr("after {name}", name=names[after])
        case r.Leave():
            return tr("{name} leaves", **of)
        case r.Rename():
            return tr("{old} is now {new}", old=names[entry.seat], new=entry.name)
        case r.Dealer():
            return tr("{name} deals deal {deal}", **of)
        case r.Seating(order):
            return tr("The order of play is {names}", names=", ".join(names[s] for s in order))
        case r.Repack():
            counts = [trn("{n} deck", "{n} decks", entry.decks)] if entry.decks else []
            if entry.jokers is not None and game.rules.deck.is_numbered:
                counts.append(trn("{n} wild", "{n} wilds", entry.jokers))
            elif entry.jokers is not None:
                counts.append(trn("{n} joker", "{n} jokers", entry.jokers))
            return tr("The pack has {counts}", counts=listing(counts))
        case r.Retitle(title):
            return tr("The title is {title}", title=title) if title else tr("The title is removed")
        case r.Redate(date) if game.date:
            return tr("The date is {date} (was {earlier})", date=date, earlier=game.date)
        case r.Redate():
            return tr("The date is {date}", date=entry.date)
        case _:
            assert_never(entry)


def _amount(game: Game, entry: r.Hand | r.Award) -> str:
    match entry:
        case r.Hand():
            if earlier := game.deal(entry.deal).hands.get(entry.seat):
                return tr(
                    "{hand} (was {earlier})",
                    hand=hand_text(entry),
                    earlier=hand_text(earlier, brief=True),
                )
            return hand_text(entry)
        case r.Adjustment():
            amount = f"{entry.points:+}"
        case r.Multiplier() if entry.others:
            amount = tr("the others' hands ×{times}", times=entry.times)
        case r.Multiplier():
            amount = tr("their hand ×{times}", times=entry.times)
        case r.Allowance():
            amount = trn("{n} more buy", "{n} more buys", entry.buys)
    return f"{amount} ({entry.why})" if entry.why else amount


def echo(change: Change, sourced: bool = True) -> list[str]:
    before, after, step = change.before, change.after, change.step
    if step.command in (UNDO, REDO):
        *_, last = tell(after.record)
        return [last.text]
    lines = []
    for entry, clause in zip(step.entries, clauses(before, step.entries), strict=True):
        if isinstance(entry, Hand) and step.command == "score":
            name, went_out = after.names[entry.seat], after.deal(entry.deal).out == entry.seat
            clause = tr("{name} went out", name=name) if went_out else f"{name}: {hand_text(entry)}"
        if isinstance(entry, Hand):
            clause += _effect(change, entry, ", ")
        elif isinstance(entry, Adjustment | Charge):
            clause += ", " + tr("total {total}", total=_total(after, entry.seat))
        elif isinstance(entry, r.Allowance):
            clause += _buys_left(after, entry.seat)
        elif isinstance(entry, Buy):
            clause = _buy(after, entry)
        lines.append(f"{clause}{source(step) * sourced}.")
    return [*lines, *_worked_out(before, after)]


def _worked_out(before: Game, after: Game) -> Iterator[str]:
    """What follows by itself from a deal, when that is completed or changed."""
    names, totals, changed = after.names, after.totals(), False
    for earlier, deal in zip_longest(before.closed[: len(after.closed)], after.closed):
        number = deal.number
        if earlier is deal or (earlier and before.postings(number) == after.postings(number)):
            continue
        changed = True
        if after.scheme.tally.transfers:
            yield collected(after, deal)
        for each in after.postings(number):
            if isinstance(why := each.why, Reset):
                yield tr(
                    "{name}'s {total} becomes {becomes}.",
                    name=names[each.seat],
                    total=why.total,
                    becomes=why.becomes,
                )
            elif each.kind == "at-end":
                yield f"{names[each.seat]}: {each.points:+} ({reason(each)})."
    if len(after.closed) > len(before.closed):
        out = [seat for seat, n in after.knocked_out.items() if n == len(after.closed)]
        yield from (
            tr("{name} is knocked out, on {total}.", name=names[seat], total=totals[seat])
            for seat in out
        )
    yield from chances(after) if changed else ()


def collected(game: Game, deal: Deal) -> str:
    if (winner := game.winner_of(deal)) is None:
        return tr(
            "Nobody collects in deal {deal}, since the lowest hands are level.", deal=deal.number
        )
    own = (p for p in game.postings(deal.number) if p.seat == winner)
    points = sum(p.points for p in own if p.kind in ("hand", "multiplier"))
    total = _total(game, winner)
    return tr(
        "{name} collects {points} in deal {deal}, total {total}.",
        name=game.names[winner],
        points=points,
        deal=deal.number,
        total=total,
    )


def _total(game: Game, seat: int) -> int:
    """Before any bonuses for the end of the game, which are told afterwards."""
    ended = game.status == "finished" and game.closed
    return game.after_deal(len(game.closed)).totals.get(seat, 0) if ended else game.totals()[seat]


def preview(change: Change, asked: int | None, unsaid: Collection[int] = ()) -> list[str]:
    """A few words for each hand. Whether the `unsaid` seats went down is still to be asked."""
    game, entries = change.after, change.step.entries
    hands = [
        ("" if hand.seat == asked else f"{game.names[hand.seat]}: ")
        + hand_text(replace(hand, made=None) if hand.seat in unsaid else hand)
        + _effect(change, hand, " → ", climbing=hand.seat not in unsaid)
        for hand in entries
        if isinstance(hand, Hand)
    ]
    bonuses = [each.why for each in entries if isinstance(each, r.Adjustment | r.Multiplier)]
    closes = game.scheme.tally.transfers and len(game.closed) > len(change.before.closed)
    return [
        *hands,
        *bonuses,
        *([collected(game, game.closed[-1])] if closes else []),
    ]


def _effect(change: Change, hand: Hand, joint: str, climbing: bool = True) -> str:
    game, seat, deal = change.after, hand.seat, change.after.deal(hand.deal)
    times = game.times(deal, seat)
    tally = game.scheme.tally
    points = tally.capped(hand.points)
    parts = [tr("counts as {points}", points=points)] if points != hand.points else []
    if not tally.transfers:  # or else that waits for the other hands
        parts += (
            [tr("×{times} is {points}", times=times, points=points * times)]
            if times != 1 and points
            else []
        )
        parts += [tr("total {total}", total=_total(game, seat))] if layout(game).points else []
    if layout(game).rungs and climbing:
        number = game.contract_number(hand.deal, seat)
        parts.append(
            tr("contract {number} made", number=number)
            if game.made(deal, seat)
            else tr("contract {number} again", number=number)
        )
    hint = change.hints.get(seat)
    return joint * bool(parts) + ", ".join(parts) + (f" ({hint})" if hint else "")


def _buy(game: Game, buy: Buy) -> str:
    bought, limit = game.open.buys.count(buy.seat), game.contract(buy.deal, buy.seat).buys
    facts = {"name": game.names[buy.seat], "bought": bought, "deal": buy.deal}
    text = tr("{name} buys: {bought} so far in deal {deal}", **facts)
    if limit != NO_LIMIT:
        text = tr("{name} buys: {bought} of {limit} in deal {deal}", limit=limit, **facts)
    return text + _buys_left(game, buy.seat)


def _buys_left(game: Game, seat: int) -> str:
    if (left := game.buys_left(seat)) is None:
        return ""
    some = trn("{n} left in the game", "{n} left in the game", left)
    return ", " + (some if left else tr("none left in the game"))


def differences_text(one: Game, other: Game, here: str, there: str) -> str:
    found = differences(one, other)
    sentences = [
        f"{_subject(d)}: {d.one or 'none'} {here}, {d.other or 'none'} {there}."
        for d in found[:_MOST_SHOWN]
    ]
    if more := len(found[_MOST_SHOWN:]):
        sentences.append(f"And {plural(more, 'more difference')}.")
    return " ".join(sentences) or "Every score is the same; only other entries differ."


def _subject(difference: Difference) -> str:
    deal, player, of_hand, *_ = difference
    return f"Deal {deal}, {player}{'' if of_hand else ', adjustments'}" if deal else player
