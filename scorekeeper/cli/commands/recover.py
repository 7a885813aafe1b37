"""Mending the store."""

from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.report import story
from scorekeeper.report.shapes import headline
from scorekeeper.wording import plural


def recover(session: Session) -> Reply:
    """Set a damaged store aside and restore the last good copy.

    Example: `scorekeeper recover`
    """
    restored, saved_at, set_aside = session.keeper.files.recover()
    view = [
        f"Restored {plural(len(restored), 'game')} from the copy of {saved_at:%Y-%m-%d %H:%M}.",
        "It may lack the last change made before the damage.",
    ]
    if restored:
        latest = max(restored, key=lambda game: game.record.last_played)
        *_, last = story.tell(latest.record)
        view.append(f"The last entry in it is from game {latest.id}: {last.text}")
    if set_aside:
        view.append(f"The damaged file is kept as {set_aside}.")
    data = {
        "games": list(map(headline, restored)),
        "saved_at": saved_at.isoformat(timespec="seconds"),
        "set_aside": set_aside and str(set_aside),
    }
    return Reply(data, view, acted=True)
