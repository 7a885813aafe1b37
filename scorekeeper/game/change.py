"""Adding a proposal to a game as one step, and telling what has changed since."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.game import actions as a
from scorekeeper.game import incidents, scoring, seating, setup
from scorekeeper.game import record as r
from scorekeeper.game.game import Game
from scorekeeper.game.proposal import Proposal
from scorekeeper.game.record import Phone, Step
from scorekeeper.game.replay import apply, replay
from scorekeeper.language import tr, trn
from scorekeeper.wording import numbers_text

UNTOUCHED = "new"  # ends the version of a hand to which nothing has happened
_OfAHand = r.Hand | r.Withdrawal | r.Join | r.Leave


class Change(NamedTuple):
    """One step, with the game on either side of it."""

    before: Game
    after: Game
    warnings: list[Notice]
    hints: Mapping[int, str]

    @property
    def step(self) -> Step:
        return self.after.record.steps[-1]


def propose(game: Game, move: a.Move) -> Proposal:  # noqa: C901 (a case each)
    """The entries that `move` comes to in this game, or an `InputError`."""
    match move:
        case a.Score():
            return scoring.score(game, move)
        case a.Fix():
            return scoring.fix(game, move.hands, move.deal)
        case a.Withdraw():
            return scoring.withdraw(game, move.seat)
        case a.Adjust():
            return incidents.adjust(game, move)
        case a.Buy():
            return incidents.buy(game, move.seat)
        case a.Redeal():
            return incidents.redeal(game)
        case a.End():
            return incidents.end(game)
        case a.Undo():
            return _undo(game)
        case a.Redo():
            return _redo(game)
        case a.Join():
            return seating.join(game, move)
        case a.Leave():
            return seating.leave(game, move.seat)
        case a.Rename():
            return seating.rename(game, move.seat, move.name)
        case a.Edit():
            return setup.edit(game, move.choices, move.order)
        case _:
            assert_never(move)


def take_step(game: Game, move: a.Move, phone: Phone | None = None, step_id: str = "") -> Change:
    proposal, command = propose(game, move), move.command
    entries = tuple(proposal.entries)
    entries += seating.charges_falling_due(game, entries)
    record = game.record.with_step(command, entries, phone, step_id)
    if isinstance(move, a.Score | a.Buy):  # the usual step stays quick, however long the game
        apply(after := game.fork(record), entries)
    else:
        after = replay(record, game.id)
    warnings = [*proposal.warnings]
    warnings += [] if isinstance(move, a.Undo | a.Redo) else seating.outdated_charges(game, after)
    warnings += _consequences(game, after) if isinstance(move, a.Fix | a.Adjust | a.Edit) else ()
    if any(isinstance(entry, r.Join | r.Repack | r.NewRules) for entry in entries):
        warnings += setup.pack_doubts(after)
    return Change(game, after, warnings, proposal.hints)


def steps_since(seen: Game, now: Game) -> list[Step]:
    before, after = seen.record.steps, now.record.steps
    if seen.record.uuid != now.record.uuid:
        return []
    if after[: len(before)] == before:  # as it is unless two copies were merged, and far quicker
        return list(after[len(before) :])
    known = {step.id for step in before}
    return [step for step in after if step.id not in known]


def change_made_by(step: Step, game: Game) -> Change:
    """For a step that somebody else has added."""
    steps = game.record.steps
    before, after = (
        replay(replace(game.record, steps=steps[: steps.index(step) + more]), game.id)
        for more in (0, 1)
    )
    return Change(before, after, [], {})


def _consequences(before: Game, after: Game) -> Iterator[Notice]:
    """A correction can reach into the deals that follow it, and move the end."""
    if before.scheme.end.is_fixed and after.scheme.end.is_fixed:
        return
    yield from _knock_outs_moved(before, after)
    yield from _contracts_moved(before, after) if before.rules == after.rules else ()
    ended_there = before.status == "finished" and len(before.closed) == len(after.closed)
    if before.over and not after.over:
        yield Notice(
            "game-reopened", tr("That reopens the game, at deal {deal}.", deal=after.open.number)
        )
    elif after.status == "finished" and not ended_there:
        message = tr("That ends the game with deal {deal}.", deal=len(after.closed))
        if spare := [deal.number for deal in after.after_the_end]:
            message += " " + trn(
                "What was entered for deal {numbers} is kept, but does not count.",
                "What was entered for deals {numbers} is kept, but does not count.",
                len(spare),
                numbers=numbers_text(spare),
            )
        yield Notice("game-finished", message, Remedy(tr("To take it back"), "undo", game=after.id))


def _contracts_moved(before: Game, after: Game) -> Iterator[Notice]:
    was, now = before.contract_number, after.contract_number
    for seat in after.present:
        later = (d.number for d in (*after.entered, after.open) if seat in d.seated)
        if not (moved := [n for n in later if was(n, seat) != now(n, seat)]):
            continue
        facts = {"name": after.names[seat], "deal": moved[-1], "number": now(moved[-1], seat)}
        message = tr("That moves {name}'s contract in deal {deal}, to number {number}.", **facts)
        if moved[1:]:
            message = tr(
                "That moves {name}'s contract in deals {numbers}, to number {number} "
                "in deal {deal}.",
                numbers=numbers_text(moved),
                **facts,
            )
        yield Notice("contracts-moved", message)


def _knock_outs_moved(before: Game, after: Game) -> Iterator[Notice]:
    was, now, target = before.knocked_out, after.knocked_out, after.scheme.end.target or 0
    for seat, name in enumerate(after.names):
        if seat in now and after.totals()[seat] < target:
            if seat in was and before.totals()[seat] >= (before.scheme.end.target or 0):
                message = tr(
                    "{name} is now under {target}, but has sat out a deal, and so stays out.",
                    name=name,
                    target=target,
                )
                back = [Remedy(tr("To bring them back"), "join", name, game=after.id)]
                yield Notice("still-out", message, *back * (not after.over))
        elif seat in now and now[seat] != was.get(seat):
            message = tr("That knocks {name} out in deal {deal}.", name=name, deal=now[seat])
            if any(deal.aside.get(seat) for deal in after.counted):
                message += " " + tr("Their later hands are kept, but do not count.")
            yield Notice("knocked-out", message)
        elif seat in was and seat not in now:
            yield Notice("back-in", tr("That puts {name} back in the game.", name=name))


def _undo(game: Game) -> Proposal:
    if not game.record.history().done:
        remedy = Remedy(tr("To remove the game itself"), "delete", game.id, yes=True)
        raise InputError(
            "nothing-to-undo", tr("Game {id} has nothing to undo.", id=game.id), remedy
        )
    return Proposal()


def _redo(game: Game) -> Proposal:
    if not game.record.history().undone:
        remedy = Remedy(tr("To see every step"), "log", game=game.id)
        raise InputError(
            "nothing-to-redo", tr("Nothing was just undone, so there is no redo."), remedy
        )
    return Proposal()


def versions(game: Game) -> dict[int, dict[int, str]]:
    """By deal and seat, for every hand that counts or is awaited."""
    touched: dict[tuple[int, int], str] = {}
    history = r.History()
    for step in game.record.steps:
        subject = history.take(step)
        reopening = step.command == r.UNDO and subject.command != "fix"
        for entry in subject.entries:
            for place in _touched_by(entry, game, reopening):
                touched[place] = step.id
    return {
        deal.number: {
            seat: f"{deal.number}.{seat}.{touched.get((deal.number, seat), UNTOUCHED)}"
            for seat in game.order
            if seat in deal.seated
        }
        for deal in game.counted
    }


def _touched_by(entry: r.Entry, game: Game, reopening: bool) -> list[tuple[int, int]]:
    if isinstance(entry, _OfAHand):
        # Going back into a deal also ends the next, which may have been begun by mistake.
        ended = [(entry.deal + 1, seat) for seat in game.order] if reopening else []
        return [(entry.deal, entry.seat), *ended]
    return [(entry.deal, seat) for seat in game.order] if isinstance(entry, r.Redeal) else []
