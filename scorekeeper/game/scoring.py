"""The checks on hands, bonuses, buys, and taking any of them back."""

from collections.abc import Sequence

from scorekeeper.errors import InputError
from scorekeeper.game.names import clean_text, find, person
from scorekeeper.game.proposal import Proposal, open_row, reached_row, require_seated
from scorekeeper.game.record import Adjustment, Buy, End, Hand, Redeal
from scorekeeper.game.state import Row, Sheet
from scorekeeper.game.typed import split_hands, split_name
from scorekeeper.rummy.cards import spell
from scorekeeper.rummy.hands import doubts, read_hand, read_points
from scorekeeper.rummy.rules import Bonus
from scorekeeper.wording import argument, did_you_mean, listing, plural, quoted


def score(sheet: Sheet, words: Sequence[str], deal: int | None = None) -> Proposal:
    """Hands for the open deal. If `deal` is given, that has to be the open one."""
    row = open_row(sheet)
    typed = split_hands(words, sheet.names)
    if deal not in (None, row.number):
        raise InputError(
            "wrong-deal",
            f"That was meant for deal {deal}, but the game is at deal {row.number}, so it was not "
            "recorded. To correct a closed deal, use `scorekeeper fix` with --deal.",
        )
    for seat, text in typed.items():
        require_seated(sheet, row, seat)
        if seat in row.hands:
            name = sheet.names[seat]
            raise InputError(
                "already-scored",
                f"{name} already has {row.hands[seat].points} in deal {row.number}, which is "
                f"waiting for {listing(sheet.named(sheet.waiting))}. To change it, type "
                f"`scorekeeper fix {argument(name)} {quoted(text)[1:-1]}`.",
            )
    return _hands(sheet, row, typed)


def fix(sheet: Sheet, words: Sequence[str], deal: int | None = None) -> Proposal:
    typed = split_hands(words, sheet.names)
    rows = sheet.counted if deal is None else [reached_row(sheet, deal)]
    row = next((row for row in reversed(rows) if typed.keys() <= row.hands.keys()), None)
    if row is None:
        if deal is not None:
            for seat in typed:
                require_seated(sheet, rows[0], seat)
        where = "No deal has a" if deal is None else f"Deal {deal} has no"
        each = "each of " if len(typed) > 1 else ""
        raise InputError(
            "nothing-to-fix",
            f"{where} hand for {each}{listing(sheet.named(list(typed)))}. "
            "Enter a new hand with `scorekeeper score`.",
        )
    return _hands(sheet, row, typed)


def _hands(sheet: Sheet, row: Row, typed: dict[int, str]) -> Proposal:
    hands, hints, warnings = {}, {}, []
    for seat, text in typed.items():
        name = sheet.names[seat]
        try:
            count = read_hand(text, sheet.rules)
        except InputError as error:
            whose = f"{name}'s hand: " if len(typed) > 1 else ""
            raise InputError(error.code, whose + error.message) from None
        hands[seat] = Hand(row.number, seat, count.points, spell(count.cards), count.out)
        hints[seat] = count.hint
        warnings += [f"{name}: {d}." for d in doubts(count, sheet.rules, row.number, sheet.pack)]
    return Proposal(list(hands.values()), warnings + _check_going_out(sheet, row, hands), hints)


def _check_going_out(sheet: Sheet, row: Row, new: dict[int, Hand]) -> list[str]:
    hands = row.hands | new
    outs = sheet.named([seat for seat, hand in hands.items() if hand.out])
    if len(outs) > 1:
        advice = "Give the others their points or cards."
        if earlier := [seat for seat, hand in hands.items() if hand.out and seat not in new]:
            first = argument(sheet.names[earlier[0]])
            advice = f"If it was not {first}, first type `scorekeeper fix {first} HAND`."
        raise InputError(
            "second-out", f"{listing(outs)} cannot both go out in deal {row.number}. {advice}"
        )
    zeros = [seat for seat, hand in hands.items() if hand.points == 0]
    if len(zeros) > 1 and new.keys() & zeros:
        return [
            f"{listing(sheet.named(zeros))} have 0 in deal {row.number}, but only one goes out."
        ]
    if not zeros and len(hands) == len(row.seated):
        return [
            f"Nobody went out in deal {row.number}. If someone did, `scorekeeper fix NAME out`."
        ]
    return []


def adjust(sheet: Sheet, words: Sequence[str], deal: int | None, why: str) -> Proposal:
    seat, amount = split_name(words, sheet.names)
    why = clean_text(why, "reason")
    points = read_points(amount)
    bonus = Bonus(points) if points is not None else None
    if bonus is None:
        name = _find_bonus(sheet, amount, argument(sheet.names[seat]))
        bonus = sheet.rules.bonuses[name]
        why = clean_text(f"{name}: {why}" if why else name, "reason")
    if deal is None:
        deal = _deal_just_played(sheet) if bonus.going_out else len(sheet.counted)
    row = reached_row(sheet, deal)
    require_seated(sheet, row, seat)
    entry, warnings = Adjustment(deal, seat, bonus.points, why), []
    if bonus.going_out and seat in row.hands and row.out != seat:
        warnings.append(
            f"That bonus is for going out, and {sheet.names[seat]} did not in deal {deal}."
        )
    if entry in row.adjustments:
        warnings.append(f"{sheet.names[seat]} already had the same adjustment in deal {deal}.")
    return Proposal([entry], warnings)


def _deal_just_played(sheet: Sheet) -> int:
    return max((row.number for row in sheet.counted if row.hands), default=1)


def _find_bonus(sheet: Sheet, typed: str, player: str) -> str:
    bonuses = sheet.rules.bonuses
    for name in bonuses:
        if person(name).replace(" ", "-") == person(typed).replace(" ", "-"):
            return name
    named = f", or a bonus: {listing(bonuses, 'or')}" if bonuses else ""
    cause = f"{quoted(typed)} is not a number or a bonus." if typed else "The points are missing."
    raise InputError(
        "unknown-bonus",
        f"{cause}{did_you_mean(typed, bonuses)} Give points, as in "
        f"`scorekeeper adjust {player} -25`{named}.",
    )


def buy(sheet: Sheet, typed: str) -> Proposal:
    row, seat = open_row(sheet), find(typed, sheet.names)
    require_seated(sheet, row, seat)
    if not any(contract.buys for contract in sheet.rules.contracts()):
        raise InputError(
            "no-buys",
            f"{sheet.rules.title} has no buying. `scorekeeper rules --list` shows which games do, "
            "and `scorekeeper edit --rules` changes this one.",
        )
    limit, bought = sheet.contract.buys, row.buys.count(seat) + 1
    warning = (
        f"Deal {row.number} allows {plural(limit, 'buy') + ' each' if limit else 'no buys'}, "
        f"and {sheet.names[seat]} has now made {bought}."
    )
    return Proposal([Buy(row.number, seat)], [warning] if bought > limit else [])


def redeal(sheet: Sheet) -> Proposal:
    row = open_row(sheet)
    if not row.hands and not row.buys:
        raise InputError(
            "nothing-to-clear",
            f"Deal {row.number} has no hands or buys to clear, so just deal again. "
            "To reopen the deal before it, type `scorekeeper undo`.",
        )
    return Proposal([Redeal(row.number)])


def end(sheet: Sheet) -> Proposal:
    row = open_row(sheet)
    warning = f"Deal {row.number} was not completed, so what was entered for it does not count."
    return Proposal([End()], [warning] if row.hands or row.adjustments else [])


def undo(sheet: Sheet) -> Proposal:
    if not sheet.game.history().done:
        raise InputError(
            "nothing-to-undo",
            f"Game {sheet.id} has nothing to undo. To remove the game itself, type "
            f"`scorekeeper delete {sheet.id}`.",
        )
    return Proposal()


def redo(sheet: Sheet) -> Proposal:
    if not sheet.game.history().undone:
        raise InputError(
            "nothing-to-redo",
            "Nothing was just undone, so there is no redo. `scorekeeper log` shows every step.",
        )
    return Proposal()
