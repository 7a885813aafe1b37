"""The one way to play. A request may come from anywhere, late, or twice."""

from contextlib import nullcontext, suppress
from typing import NamedTuple

from scorekeeper.errors import RETRY, InputError, Notice, Remedy
from scorekeeper.game import setup
from scorekeeper.game.actions import Move, NewGame, Request, Seen
from scorekeeper.game.change import UNTOUCHED, Change, change_made_by, propose, take_step, versions
from scorekeeper.game.game import Game
from scorekeeper.game.proposal import open_deal, require_seated
from scorekeeper.game.record import Join, Phone, Step
from scorekeeper.game.replay import replay
from scorekeeper.language import tr
from scorekeeper.report.story import hand_text
from scorekeeper.store.shelf import Shelf
from scorekeeper.store.store import Store


class Receipt(NamedTuple):
    """A new game has no `change`, and nor has a request that is `repeated`."""

    game: Game  # as it is now
    warnings: list[Notice]
    change: Change | None = None
    repeated: bool = False
    taken_back: bool = False  # what it did the first time has since been undone


def carry_out(store: Store, request: Request, save: bool) -> Receipt:
    if isinstance(action := request.action, NewGame):
        return _start(store, request.game, action, save)
    with store.transaction() if save else nullcontext(store.read()) as shelf:
        game = shelf.latest(request.game, request.seen.game_id)
        if step := game.record.step_for(request.id):
            return _repeat(game, step, action, request.seen)
        _require_same_players(game, action, request.seen)
        _require_same_hands(game, request.seen)
        _require_same_moment(game, request.seen)
        phone = None if request.phone is None else Phone(request.id, request.phone)
        change = take_step(game, action, phone, step_id="" if phone else request.id)
        if save:
            shelf.save_step(change.after)
    # Reading every game is slow, so it is done once the lock is free.
    if joined := [entry.name for entry in change.step.entries if isinstance(entry, Join)]:
        change.warnings.extend(setup.spelling_doubts(change.after, joined, shelf.names(game.id)))
    return Receipt(change.after, change.warnings, change)


def _start(store: Store, uuid: str, new: NewGame, save: bool) -> Receipt:
    from scorekeeper.keeper.rulebooks import Rulebooks  # slow, and no move needs it

    rulebooks = Rulebooks(store)
    like = store.read().latest(new.again) if new.again else None
    rules = new.choices.rules or (like.rules if like else rulebooks.usual().rules)
    record = setup.start(uuid, new, rules, like)
    with store.transaction(create=True) if save else nullcontext(store.read()) as shelf:
        if (game_id := shelf.id_of(uuid)) is not None:
            return _restart(shelf, game_id, record.setup.players, rules.name)
        last, game = shelf.last_game(), replay(record, shelf.next_id)
        shelf.save([game])
        shelf.make_current(game.id)
    doubts = setup.pack_doubts(game)
    if like and not new.choices.rules:
        doubts += rulebooks.changes_since(game)
    elif last and not new.choices.rules and last.rules.name != rules.name:
        doubts.append(rulebooks.unlike_the_last(game, last.rules))
    return Receipt(game, doubts + setup.spelling_doubts(game, game.names, shelf.names(game.id)))


def _restart(shelf: Shelf, game_id: int, players: tuple[str, ...], rules: str) -> Receipt:
    game = shelf.game(game_id)
    if (game.record.setup.players, game.record.setup.rules.name) != (players, rules):
        raise _id_reused()
    return Receipt(game, [], repeated=True, taken_back=shelf.is_deleted(game_id))


def _repeat(game: Game, step: Step, move: Move, seen: Seen) -> Receipt:
    """It is the same request if, sent at the same moment, it would have made the same step."""
    before = change_made_by(step, game).before
    with suppress(InputError):
        _require_same_players(before, move, seen)
        _require_same_moment(before, seen)
        entries = tuple(propose(before, move).entries)
        if (move.command, entries) == (step.command, step.entries[: len(entries)]):
            history = game.record.history()
            undone = bool(entries) and step not in history.done
            return Receipt(game, [], repeated=True, taken_back=undone)
    raise _id_reused()


def _id_reused() -> InputError:
    return InputError("id-reused", tr("That id was used for something else. Send a new one."))


def _wrong_deal(meant: int, game: Game, *remedies: Remedy) -> InputError:
    message = tr(
        "That was meant for deal {meant}, but the game is at deal {deal}, so it was not recorded.",
        meant=meant,
        deal=open_deal(game).number,
    )
    return InputError("wrong-deal", message, *remedies)


def _require_same_players(game: Game, move: Move, seen: Seen) -> None:
    """A seat that was undone can be somebody else's by now."""
    names = seen.names or game.names
    for seat in move.seats:
        if not 0 <= seat < len(names):
            raise InputError(
                "unknown-player", tr("Game {id} has no seat {seat}.", id=game.id, seat=seat)
            )
        if game.names[seat : seat + 1] != [names[seat]]:
            message = tr(
                "{name}'s seat was changed meanwhile, so nothing was entered.", name=names[seat]
            )
            raise InputError("changed-meanwhile", message)


def _require_same_hands(game: Game, seen: Seen) -> None:
    current = versions(game) if seen.versions else {}
    for (number, seat), version in seen.versions.items():
        long_closed = number < len(game.counted) - 1 and (version or UNTOUCHED).endswith(UNTOUCHED)
        if number not in current or long_closed:
            raise _wrong_deal(number, game)
        require_seated(game, deal := game.deal(number), seat)
        if version not in (None, now := current[number][seat]):
            message = tr(
                "Deal {deal} was dealt again, or an entry was taken back, meanwhile.", deal=number
            )
            if hand := deal.hands.get(seat):
                message = tr(
                    "{name}'s hand in deal {deal} was entered meanwhile: {hand}.",
                    name=game.names[seat],
                    deal=number,
                    hand=hand_text(hand),
                )
            insisting = Remedy(tr("To enter it all the same"), RETRY, version=now)
            raise InputError("changed-meanwhile", message, insisting)


def _require_same_moment(game: Game, seen: Seen) -> None:
    if seen.deal is not None and seen.deal != open_deal(game).number:
        raise _wrong_deal(seen.deal, game, Remedy(tr("To correct a closed deal"), "fix", help=True))
    if seen.step not in (None, game.record.latest):
        message = tr("Something else was entered just then, so nothing was changed. Look again.")
        raise InputError("changed-meanwhile", message)
    if seen.last_done and [step.id for step in game.record.history().done[-1:]] != [seen.last_done]:
        message = tr("Something else was entered just then, so nothing was taken back.")
        raise InputError(
            "changed-meanwhile", message, Remedy(tr("To see what"), "log", game=game.id)
        )
