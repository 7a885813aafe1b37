"""How a game came to stand as it does."""

from itertools import groupby

from rich.text import Text

from scorekeeper.cli import options
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.game import heading
from scorekeeper.cli.views.grid import Grid
from scorekeeper.cli.views.text import say
from scorekeeper.language import tr
from scorekeeper.report import story


def log(session: Session, game_id: options.GameId = None) -> Reply:
    """List what was entered and when, corrections included.

    Example: `scorekeeper log`
    """
    game = session.game(game_id)
    steps = list(story.tell(game.record))
    view: list[Part] = [heading(game)]
    for day, of_the_day in groupby(steps, lambda step: step.at.date()):
        rows = [
            [
                Text(f"{at:%H:%M}", "dim"),
                Text(tr("{step} (undone)", step=text), "dim") if undone else say(text),
            ]
            for at, _, text, undone in of_the_day
        ]
        view += [Text(str(day), "bold"), Grid("rl", [], rows)]
    data = [{**step._asdict(), "at": step.at.isoformat()} for step in steps]
    return Reply({"log": data}, view, game=game)
