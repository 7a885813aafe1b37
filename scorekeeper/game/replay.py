"""Folding a game's steps into its sheet."""

from collections.abc import Iterable, Iterator

from scorekeeper.game import record as r
from scorekeeper.game.state import Row, Sheet
from scorekeeper.rummy.cards import CARD_CLASSES, PLAIN_CLASSES

_AboutADeal = r.Hand | r.Adjustment | r.Buy | r.Redeal
_AboutSeats = r.Join | r.Leave | r.Charge | r.Rename | r.Dealer | r.Seating


class BrokenRecordError(ValueError):
    """A record that no sequence of commands could have written."""


def replay(game: r.Game, game_id: int = 0, thorough: bool = False) -> Sheet:
    """With `thorough`, the undone steps are checked too."""
    try:
        sheet = _fold(game, game_id, game.history().done)
        _require(set(PLAIN_CLASSES) <= sheet.rules.values.keys() <= set(CARD_CLASSES))
        _require(len(set(sheet.names)) == len(sheet.names))
        _require(len(sheet.closed) <= len(sheet.rules.deals))
        if thorough and any(step.command == r.UNDO for step in game.steps):
            list(walk(game))
    except (LookupError, ValueError, StopIteration, RuntimeError):
        raise BrokenRecordError("its steps do not fit together") from None
    return sheet


def walk(game: r.Game) -> Iterator[tuple[r.Step, r.Step, Sheet | None]]:
    """Each step, the step that it acts on, and unless it is an undo, the sheet before it."""
    history = r.History()
    sheet: Sheet | None = None
    for step in game.steps:
        subject = history.take(step)
        sheet = None if step.command == r.UNDO else sheet or _fold(game, 0, history.done[:-1])
        yield step, subject, sheet
        if sheet:
            apply(sheet, subject.entries)


def _fold(game: r.Game, game_id: int, steps: list[r.Step]) -> Sheet:
    sheet = Sheet(game, game_id)
    _require(game.setup.dealer < len(sheet.names))
    for step in steps:
        apply(sheet, step.entries)
    return sheet


def apply(sheet: Sheet, entries: Iterable[r.Entry]) -> None:
    """Fold in one step. A deal can only close between steps."""
    for entry in entries:
        if isinstance(entry, _AboutADeal):
            _apply_to_deal(sheet, entry)
        elif isinstance(entry, _AboutSeats):
            _apply_to_seats(sheet, entry)
        else:
            _apply_to_setup(sheet, entry)
    if sheet.next.complete:
        _close_deal(sheet)


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


def _apply_to_deal(sheet: Sheet, entry: _AboutADeal) -> None:
    row = sheet.next if entry.deal == sheet.next.number else sheet.closed[entry.deal - 1]
    match entry:
        case r.Hand():
            _require(entry.seat in row.seated)
            row.hands[entry.seat] = entry
        case r.Adjustment():
            _require(entry.seat < len(sheet.names))
            row.adjustments.append(entry)
        case r.Buy():
            _require(entry.seat in row.seated)
            row.buys.append(entry.seat)
        case r.Redeal():
            _require(row is sheet.next)
            row.hands.clear()
            row.buys.clear()
            for seat in sheet.left:
                _stand_up(sheet, seat)
            _pass_the_deal_on(sheet)


def _apply_to_seats(sheet: Sheet, entry: _AboutSeats) -> None:
    match entry:
        case r.Join():
            _sit_down(sheet, entry)
        case r.Leave():
            _require(entry.deal == sheet.next.number)
            _require(entry.seat in sheet.present and len(sheet.present) > 1)
            sheet.left.add(entry.seat)
            _cancel_joining(sheet, sheet.next.number + 1, entry.seat)
            _stand_up(sheet, entry.seat)
        case r.Charge():
            _require(entry.seat < len(sheet.names))
            sheet.charges[entry.deal, entry.seat] = entry
        case r.Rename():
            sheet.names[entry.seat] = entry.name
        case r.Dealer():
            _require(entry.deal == sheet.next.number and entry.seat in sheet.next.seated)
            sheet.next.dealer = entry.seat
        case r.Seating():
            _require(sorted(entry.order) == sorted(sheet.order))
            sheet.order = list(entry.order)


def _apply_to_setup(
    sheet: Sheet, entry: r.Repack | r.Retitle | r.Redate | r.NewRules | r.End
) -> None:
    match entry:
        case r.Repack():
            sheet.decks, sheet.jokers = entry.decks, entry.jokers
        case r.Retitle():
            sheet.title = entry.title
        case r.Redate():
            sheet.date = entry.date
        case r.NewRules():
            sheet.rules = entry.rules
        case r.End():
            sheet.ended = True


def _sit_down(sheet: Sheet, join: r.Join) -> None:
    if join.seat == len(sheet.names):
        sheet.names.append(join.name)
    else:
        sheet.left.remove(join.seat)
        sheet.order.remove(join.seat)
    place = len(sheet.order) if join.after is None else sheet.order.index(join.after) + 1
    sheet.order.insert(place, join.seat)
    sheet.joins[join.deal, join.seat] = join
    if join.deal == sheet.next.number and join.seat not in sheet.next.seated:
        sheet.next.seated.append(join.seat)


def _stand_up(sheet: Sheet, seat: int) -> None:
    """Take a player out of the open deal, unless their hand in it is already scored."""
    row = sheet.next
    if seat in row.seated and seat not in row.hands:
        row.seated.remove(seat)
        _cancel_joining(sheet, row.number, seat)
        _pass_the_deal_on(sheet)


def _pass_the_deal_on(sheet: Sheet) -> None:
    """If the dealer has gone and the cards have still to be dealt, the next player deals."""
    row = sheet.next
    if row.dealer not in row.seated and not row.hands:
        row.dealer = sheet.after(row.dealer, row.seated)


def _cancel_joining(sheet: Sheet, deal: int, seat: int) -> None:
    """Nobody pays for a seat that they never played from."""
    sheet.joins.pop((deal, seat), None)
    sheet.charges.pop((deal, seat), None)


def _close_deal(sheet: Sheet) -> None:
    row, seated = sheet.next, sheet.present
    sheet.closed.append(row)
    sheet.next = Row(row.number + 1, sheet.after(row.dealer, seated), seated)
