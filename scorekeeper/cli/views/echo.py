"""The reply to a step that was just entered."""

from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.views.game import Podium, game_reply, latest_lines, waiting_line, whats_next
from scorekeeper.cli.views.sheet import sheet_view
from scorekeeper.game.change import Change
from scorekeeper.game.game import Game
from scorekeeper.game.record import Hand
from scorekeeper.game.state import Deal
from scorekeeper.report.story import echo


def change_reply(change: Change) -> Reply:
    """The echo of a step, then what comes next, with the sheet if a deal's result changed."""
    before, after, entries = change.before, change.after, change.step.entries
    board: list[Part] = []
    if _results_differ(before, after):
        lines = [line for line in latest_lines(after) if line.postings]
        board += [sheet_view(after, lines)] if lines else []
    if after.winners() and (not before.over or before.standings() != after.standings()):
        board.append(Podium(after))
    only_hands = entries and all(isinstance(entry, Hand) for entry in entries)
    board += (
        [waiting_line(after)] if only_hands and not board and not after.over else whats_next(after)
    )
    return game_reply(after, echo(change), board)._replace(
        warnings=change.warnings,
        acted=True,
        finished=after if after.over and not before.over else None,
    )


def _results_differ(before: Game, after: Game) -> bool:
    def result(game: Game, deal: Deal) -> object:
        made = {seat for seat in deal.hands if game.outcome(deal, seat) in ("out", "down")}
        return made, game.scored_in(deal.number)

    return (before.over, len(before.closed)) != (after.over, len(after.closed)) or any(
        one is not other and result(before, one) != result(after, other)
        for one, other in zip(before.closed, after.closed, strict=True)
    )
