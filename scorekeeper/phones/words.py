"""Everything that the page's scripts say."""

from scorekeeper.language import tr, trn

_COUNTS = range(12)  # enough to meet each of a language's plural forms


def words() -> dict[str, str | list[str]]:
    """The scripts fill in the fields. A list has the wording for each count."""
    return {
        # The link to the laptop
        "away": tr("Out of touch with the laptop. This page will come back by itself."),
        "stopped": tr(
            "The laptop has stopped sharing. This page will come back when it starts again."
        ),
        "newKey": tr("The table has a new address. Scan the code on the laptop again."),
        "crowded": tr("Too many screens are showing this table. Close one of them."),
        "unreachable": tr("The laptop does not answer. Try again in a moment."),
        "loading": tr("One moment…"),
        "watching": tr("Watching · tap to play"),
        "sorry": tr("Sorry"),
        # The outbox
        "waiting": tr("Not saved yet. This phone will keep trying."),
        "refused": tr("Not saved: {what}. {why}"),
        "aHand": tr("{player}'s hand in deal {deal}"),
        "aBuy": tr("{player}'s buy in deal {deal}"),
        "takingAway": tr("Taking away {player}'s hand in deal {deal}"),
        "open": tr("Open it"),
        "dismiss": tr("OK"),
        # The keypad
        "whose": tr("Deal {deal} · {player}"),
        "tapCards": tr("Tap each card that is left"),
        "tapPoints": tr("Tap the points"),
        "howDidItGo": tr("How did this deal go?"),
        "whichSuit": tr("Which suit?"),
        "whichColour": tr("Which colour?"),
        "whichBonus": tr("Which bonus?"),
        "cards": [trn("{n} card", "{n} cards", n) for n in _COUNTS],
        "points": [trn("{n} point", "{n} points", n) for n in _COUNTS],
        "times": tr("counts ×{n}"),
        "stored": tr("Saved: {hand}"),
        "takeAway": tr("Take it away"),
        "bonus": tr("Bonus"),
        "bonusIsOut": tr("That bonus is for going out, with no cards left."),
        "dropBonus": tr("Drop the bonus"),
        "erase": tr("Erase"),
        "remove": tr("Remove {card}"),
        "minus": tr("Minus"),
        "plus": tr("Plus"),
        "byPoints": tr("Points instead"),
        "byCards": tr("Cards instead"),
        "out": tr("Went out"),
        "myOut": tr("I went out"),
        "down": tr("Went down"),
        "myDown": tr("I went down"),
        "missed": tr("Missed"),
        "myMissed": tr("I missed"),
        "save": tr("Save"),
        "saveInstead": tr("Save this instead"),
        "saveAsNew": tr("Yes, it is a new hand"),
        "sureOut": tr("Going out means no cards are left. Tap it again if that is so."),
        "notSaved": tr("Not saved. {why}"),
        "entered": tr("This hand was entered meanwhile: {hand}. Go back if that is right."),
        "cleared": tr(
            "This deal was dealt again, or an entry was taken back. Check before you save."
        ),
        "rulesChanged": tr("The rules have changed. Check the points before you save."),
        "tryAgain": tr("The table has changed since this was refused. You can save it again."),
        "handGone": tr("The game has moved on, and this hand is no longer part of it."),
        "nextGame": tr("Another game has started. This hand is for the one before."),
        # Starting a game
        "earlier": tr("Move {player} up"),
        "unseat": tr("Remove {player}"),
        # Sharing
        "copied": tr("Copied. Paste it into a message."),
        "copyByHand": tr("The text is selected. Touch and hold it to copy it."),
    }
