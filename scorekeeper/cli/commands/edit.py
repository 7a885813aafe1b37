"""Changing who plays and how a game was set up, and stopping it."""

from typing import Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.options import players
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.echo import change_reply
from scorekeeper.errors import InputError, Remedy
from scorekeeper.game.actions import Choices, Edit, End, Join, Leave, Rename
from scorekeeper.game.names import find, person
from scorekeeper.keeper.past import Renaming
from scorekeeper.language import tr, trn
from scorekeeper.report.shapes import headline
from scorekeeper.rummy.vocabulary import means
from scorekeeper.talk.words import read_date, read_order, read_start, split_names, whole_names
from scorekeeper.wording import numbers_text


def edit(
    session: Session,
    dealer: options.Dealer = None,
    seats: Annotated[
        str | None, typer.Option(metavar="NAMES", help="Every player, in the order of play.")
    ] = None,
    decks: options.Decks = None,
    jokers: options.Jokers = None,
    title: options.Title = None,
    date: options.Date = None,
    rules: options.Rules = None,
    target: options.Target = None,
    game_id: options.GameId = None,
) -> Reply:
    """Correct the set-up of a game.

    `--dealer` is the current deal's, and the rotation goes on from there. `--rules` recounts the
    hands that were typed as cards.

    Example: `scorekeeper edit --dealer ben --seats "Ana, Cy, Ben"`
    """
    game = session.game(game_id)
    order = None if seats is None else read_order(seats, game.names)
    choices = Choices(session.rules(rules), dealer, decks, jokers, title, read_date(date), target)
    return change_reply(session.submit(game, Edit(choices, order)))


def rename(
    session: Session,
    old: Annotated[str, typer.Argument(metavar="OLD", help="A player.", autocompletion=players)],
    words: Annotated[list[str], typer.Argument(metavar="NEW", help="Their new name.")],
    everywhere: Annotated[
        bool, typer.Option("--all", help="In every game, merging two spellings of one person.")
    ] = False,
    game_id: options.GameId = None,
) -> Reply:
    """Change a player's name.

    Example: `scorekeeper rename jon John --all`
    """
    if len(words) > 1:  # the old name may be several words too
        known = session.keeper.games.people() if everywhere else session.game(game_id).names
        (old, *_), words = whole_names([old, *words[:-1]], known), [old, *words]
        words = " ".join(words).removeprefix(old).split()
    new = " ".join(words)
    if not everywhere:
        game = session.game(game_id)
        return change_reply(session.submit(game, Rename(find(old, game.names), new)))
    if game_id is not None:
        raise InputError("usage", tr("--all is every game, and --game is one. Give one of them."))
    renaming, current = session.keeper.past.rename(old, new), session.readable_game()
    data = {"games": list(map(headline, renaming.games))}
    done = trn(
        "{old} is now {new} in {n} game.",
        "{old} is now {new} in {n} games.",
        len(renaming.games),
        old=renaming.old,
        new=renaming.new,
    )
    return Reply(data, [done, _inverse(renaming)], (), renaming.warnings, acted=True, game=current)


def _inverse(renaming: Renaming) -> Remedy:
    if not renaming.merged:
        return Remedy(tr("To take it back"), "rename", renaming.new, renaming.old, all=True)
    ids = [game.id for game in renaming.games]
    purpose = tr(
        "That merged two players. To take it back in each of games {numbers}",
        numbers=numbers_text(ids),
    )
    purpose = purpose if ids[1:] else tr("That merged two players. To take it back")
    return Remedy(purpose, "rename", renaming.new, renaming.old, game=ids[0])


def end(session: Session, game_id: options.GameId = None) -> Reply:
    """Stop the game early. The completed deals count.

    Example: `scorekeeper end`
    """
    return change_reply(session.submit(session.game(game_id), End()))


def join(
    session: Session,
    name: Annotated[
        list[str],
        typer.Argument(metavar="NAME", help="A newcomer, or one who left or was knocked out."),
    ],
    next_deal: Annotated[bool, typer.Option("--next", help="Sit out the open deal.")] = False,
    after: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Sit after this player, not last.", autocompletion=players
        ),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(metavar="worst|average|N", help="What they start on; usually worst."),
    ] = None,
    game_id: options.GameId = None,
) -> Reply:
    """Seat a late arrival, or a player who is back.

    Example: `scorekeeper join Dee --after ana --start average`
    """
    game = session.game_in_play(game_id)
    whole = " ".join(name)
    if len(name) > 1:
        known = session.keeper.games.people()
        parts = whole_names(name, known)
        all_known = {person(part) for part in parts} <= set(map(person, known))
        joined = any(word == "and" or means(word, "and") for word in name)
        if len(parts) > 1 and (all_known or len(split_names([whole])) > 1 or joined):
            remedy = Remedy(tr("If that is one name"), "join", whole, game=game.id)
            raise InputError("ambiguous-player", tr("Players join one at a time."), remedy)
    seat = None if after is None else find(after, game.names)
    charge = None if start is None else read_start(start, game.rules.most_in_all)
    return change_reply(session.submit(game, Join(whole, next_deal, seat, charge)))


def leave(session: Session, name: options.Player, game_id: options.GameId = None) -> Reply:
    """Skip a player from now on. Their scores are kept.

    Example: `scorekeeper leave cy`
    """
    game = session.game_in_play(game_id)
    return change_reply(session.submit(game, Leave(find(" ".join(name), game.names))))
