"""Where a game stands, and the echo of what was just entered."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from scorekeeper.cli.reply import Reply
from scorekeeper.cli.views.sheet import sheet_view
from scorekeeper.cli.views.standings import Podium
from scorekeeper.cli.views.text import CURRENT, LEADER, say
from scorekeeper.game.record import Adjustment, Charge, Hand
from scorekeeper.game.state import Sheet
from scorekeeper.keeper import Change, Switch
from scorekeeper.report import sheet as grid
from scorekeeper.report import story
from scorekeeper.report.shapes import summarise
from scorekeeper.rulebook.phrases import melds_in_brief
from scorekeeper.rummy.rules import Contract, Rules
from scorekeeper.wording import listing, plural


def heading(sheet: Sheet) -> Text:
    parts = [
        sheet.title,
        sheet.rules.title,
        str(sheet.date or "") if sheet.over else str(sheet.pack),
    ]
    return say("".join(f" · {part}" for part in parts if part), label=f"Game {sheet.id}")


def contract_line(rules: Rules, contract: Contract, sheet: Sheet | None = None) -> Text:
    parts = [f"{plural(contract.cards, 'card')} each"]
    if sheet and not sheet.over and contract.number == sheet.next.number:
        parts.append(f"{sheet.names[sheet.next.dealer]} deals, {sheet.names[sheet.starter]} starts")
    label = f"Deal {contract.number} of {len(rules.deals)}: {contract.title}"
    return say("".join(f" · {part}" for part in parts), label, CURRENT)


def whats_next(sheet: Sheet) -> list[RenderableType]:
    if sheet.over:
        return [Text(story.result(sheet), LEADER)]
    line = contract_line(sheet.rules, sheet.contract, sheet)
    return [line, _waiting(sheet)] if sheet.next.hands else [line]


def _waiting(sheet: Sheet) -> str:
    return f"Waiting for {listing(sheet.named(sheet.waiting))}."


def game_reply(
    sheet: Sheet,
    view: Sequence[RenderableType],
    board: Sequence[RenderableType] = (),
    warnings: Sequence[str] = (),
) -> Reply:
    return Reply({"game": summarise(sheet)}, view, board, warnings)


def switch_reply(switch: Switch, notes: Sequence[str] = ()) -> Reply:
    sheet, previous, warnings = switch
    view: list[RenderableType] = [heading(sheet), *notes]
    if previous:
        state = "is kept" if previous.over else f"is kept, at deal {previous.next.number}"
        view.append(
            f"Game {previous.id} {state}: `scorekeeper resume {previous.id}` goes back to it."
        )
    board = [sheet_view(sheet, grid.lines(sheet))] if sheet.game.steps else []
    return game_reply(sheet, view, [*board, *whats_next(sheet)], warnings)._replace(
        switched_to=sheet.id
    )


def start_reply(switch: Switch) -> Reply:
    sheet = switch.sheet
    melds = f"{melds_in_brief(sheet.rules)} Other rules: `scorekeeper rules --list`."
    seated = (
        f"Seated: {', '.join(sheet.players)}. To take it back: `scorekeeper delete {sheet.id}`."
    )
    return switch_reply(switch, [melds, seated])


def change_reply(change: Change, echo: Sequence[str] | None = None) -> Reply:
    """The echo of a step, then what comes next, with the sheet if a deal's result changed."""
    before, after, proposal = change
    view: list[RenderableType] = list(_echo(change) if echo is None else echo)
    board: list[RenderableType] = []
    if _closed_lines(before) != _closed_lines(after) or before.over != after.over:
        shown = grid.lines(after)
        started = after.next.hands or after.over
        lines = [
            line for line in shown if started or line.adjustment or line.deal <= len(after.closed)
        ]
        board += [sheet_view(after, lines)] if lines else []
    if after.winners() and (not before.over or before.standings() != after.standings()):
        board.append(Podium(after))
    only_hands = proposal.entries and all(isinstance(entry, Hand) for entry in proposal.entries)
    if only_hands and not board and not after.over:
        board.append(_waiting(after))
    else:
        board += whats_next(after)
    return game_reply(after, view, board, proposal.warnings)


def _closed_lines(sheet: Sheet) -> list[list[int]]:
    return [[row.points(seat) for seat in row.seated] for row in sheet.closed]


def _echo(change: Change) -> list[str]:
    before, after, proposal = change
    entries, totals = tuple(proposal.entries), after.totals()
    lines = []
    for entry, clause in zip(entries, story.clauses(before, entries), strict=True):
        if isinstance(entry, Hand) and after.game.steps[-1].command == "score":
            name = after.names[entry.seat]
            went_out = after.rows[entry.deal - 1].out == entry.seat
            clause = f"{name} went out" if went_out else f"{name}: {story.hand_text(entry)}"
        if isinstance(entry, Hand | Adjustment | Charge):
            clause += f", total {totals[entry.seat]}"
        hint = proposal.hints.get(entry.seat) if isinstance(entry, Hand) else None
        lines.append(f"{clause} ({hint})." if hint else f"{clause}.")
    return lines
