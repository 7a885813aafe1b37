"""Taking steps back."""

from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.game import change_reply


def undo(session: Session, game_id: options.GameId = None) -> Reply:
    """Take back the last step. Repeat it to go further back.

    Example: `scorekeeper undo`
    """
    game = session.game(game_id)
    meant = session.sitting.step_to_undo(game) if session.sitting else None
    return change_reply(session.keeper.steps.undo(game, meant))


def redo(session: Session, game_id: options.GameId = None) -> Reply:
    """Restore what `undo` took back.

    Example: `scorekeeper redo`
    """
    return change_reply(session.keeper.steps.redo(session.game(game_id)))
