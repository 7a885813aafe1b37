"""What can be typed at the prompt, and what each command is for."""

from scorekeeper.cli.registry import example_of, load_command
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.views.grid import Content, Grid
from scorekeeper.cli.views.text import say
from scorekeeper.game.game import Game
from scorekeeper.language import later, tr, translated, trc
from scorekeeper.report.layout import layout
from scorekeeper.rummy.vocabulary import own_word

# Each has to fit one line of a narrow toolbar.
ABOUT = {
    "phones": later("Let everyone enter their own."),
    "new": later("Start a game."),
    "house": later("Set up your house rules."),
    "score": later("Enter hands for the current deal."),
    "fix": later("Correct a hand."),
    "adjust": later("Add a bonus or a penalty."),
    "buy": later("Count a buy."),
    "redeal": later("Clear this deal after a misdeal."),
    "undo": later("Take back the last entry."),
    "redo": later("Restore what was taken back."),
    "join": later("Seat a late arrival."),
    "leave": later("Go on without a player."),
    "edit": later("Correct the set-up of a game."),
    "rename": later("Change a player's name."),
    "end": later("Stop the game early."),
    "contract": later("Show a deal's contract."),
    "sheet": later("Show the score sheet."),
    "standings": later("Show places and totals."),
    "log": later("List what was entered, and when."),
    "count": later("Add up some cards."),
    "rules": later("Show the rules."),
    "meld": later("Is this a meld?"),
    "check": later("Do these melds make the contract?"),
    "layoff": later("May these cards be laid off?"),
    "swap": later("May this card free a wild one?"),
    "solve": later("Find a hand's best lay-down."),
    "games": later("List the games."),
    "resume": later("Go back to another game."),
    "delete": later("Delete games."),
    "result": later("Record a game from its totals."),
    "stats": later("Show the league and its records."),
    "settle": later("Work out who pays whom."),
    "export": later("Save games to share or print."),
    "import": later("Bring in games from a file."),
    "recover": later("Mend a damaged store."),
    "help": later("Show what can be typed here."),
    "quit": later("Leave. Everything is saved."),
}


def help_for(game: Game) -> Reply:
    """The ways to enter a hand, and the few commands that a table needs in mid-game."""
    needed = ["undo", "fix", "adjust", "join", "leave", "end", "phones", "quit"]
    needed[3:3] = ["check"] if layout(game).contracts else []
    commands = [(own_word(name), tr(ABOUT[name])) for name in needed]
    rows: list[list[Content]] = [[say("", keys), text] for keys, text in _typing(game) + commands]
    rest = tr("Tab lists every command, and `help fix` explains one.")
    return Reply(None, [Grid("Ll", [], rows), rest])


def help_in_brief(name: str) -> Reply:
    """In place of a command's own help, which is long and only in English."""
    example = example_of(load_command(name)).replace("scorekeeper ", "")
    return Reply(None, [tr(ABOUT[name]), tr("For example: {example}.", example=example)])


def _typing(game: Game) -> list[tuple[str, str]]:
    entry, rules, down = game.scheme.entry, game.rules, trc("a hand", "down")
    cards = entry.cards and entry.points
    called = game.called_bonuses
    numbered = rules.deck.is_numbered
    hand = rules.deck.example_keys if cards else "35" if entry.points else down
    ways = (
        (
            cards and not numbered,
            "kkq5",
            tr("The hand asked for, a key per card; t is a ten and w a joker."),
        ),
        (cards and numbered, "12 5 s w", tr("The hand asked for; s is a skip and w a wild.")),
        (cards, "35", tr("Its points, or 25+10; 3 5 is two cards.")),
        (cards, "0", tr("Went out.")),
        (not entry.cards, "35", tr("The score asked for; or -10, or a sum such as 160-20.")),
        (
            entry.outcome and entry.points,
            f"35 {down}",
            tr("Or 35 missed; without either, it asks."),
        ),
        (not entry.points, down, tr("Or out, or missed; the first letter will do.")),
        (True, "Enter", tr("Skip to the next player.")),
        (True, f"ben {hand}", tr("Anyone's, or several, out of order.")),
        (not entry.outcome, "10 0 25", tr("The whole deal, in seating order.")),
        (rules.has_buys, "ben b", translated(ABOUT["buy"])),
        (called, f"ben {''.join(called[:1])}", tr("A bonus; it may also follow a hand.")),
    )
    return [(keys, text) for applies, keys, text in ways if applies]
