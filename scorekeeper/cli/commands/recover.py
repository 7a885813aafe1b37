"""Mending the store."""

from typing import Annotated

import typer

from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.session import Session
from scorekeeper.errors import Remedy
from scorekeeper.report.conflicts import differences_text
from scorekeeper.report.shapes import headline
from scorekeeper.report.story import tell
from scorekeeper.wording import listing, numbers_text, plural


def recover(
    session: Session,
    accept: Annotated[
        bool, typer.Option("--accept", help="Keep the store as it is, and set the rest aside.")
    ] = False,
) -> Reply:
    """Bring back every entry, after the store was damaged, edited or replaced by an older copy.

    Example: `scorekeeper recover`
    """
    games, split, saved_at, set_aside, complete, warnings = session.keeper.recover(accept)
    data = {
        "games": [] if accept else list(map(headline, games)),
        "saved_at": saved_at.isoformat(timespec="seconds"),
        "set_aside": set_aside and str(set_aside),
    }
    if accept:
        kept = Remedy("The store stays as it is. To bring in what it lacks", "import", set_aside)
        return Reply(data, [kept], warnings=warnings, acted=True)
    view: list[Part] = ["Every entry is in the store and its journal again."]
    if games:
        latest = max(games, key=lambda game: game.record.last_played)
        *_, last = tell(latest.record)
        view = [
            f"Restored {plural(len(games), 'game')}: {numbers_text([game.id for game in games])}.",
            f"The last entry is from game {latest.id}: {last.text}",
        ]
    if not complete:
        copy_of = f"With no journal, that is from the copy of {saved_at:%Y-%m-%d %H:%M}"
        view.append(f"{copy_of}, which may lack the last change.")
    for game, copy in split:
        how = differences_text(game, copy, f"in game {game.id}", f"in game {copy.id}")
        view.append(f"Game {game.id} went two ways, and the other is now game {copy.id}. {how}")
        view.append(
            Remedy("To hide the one that you do not want, say", "delete", copy.id, yes=True)
        )
    if seen := session.pinned:  # it may have come back under another id
        session.pinned = next((g for g in games if g.record.uuid == seen.record.uuid), seen)
    if games and (current := session.readable_game()):
        view.append(f"Game {current.id} ({listing(current.players)}) is the current one.")
    view += [f"The store as it was is kept as {set_aside}."] if set_aside else []
    return Reply(data, view, warnings=warnings, acted=True)
