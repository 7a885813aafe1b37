"""Starting a game, and correcting how it was set up."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.errors import InputError
from scorekeeper.game import record as r
from scorekeeper.game.names import clean_name, clean_text, find, person, split_names
from scorekeeper.game.proposal import Proposal, open_row, require_seated
from scorekeeper.game.state import Sheet
from scorekeeper.rummy.cards import JOKER
from scorekeeper.rummy.hands import count_cards
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from scorekeeper.wording import argument, listing, nearest, plural, quoted

_SMALL_STOCK = 10


class Choices(NamedTuple):
    """The options that `new` and `edit` share. None leaves one as it is."""

    rules: Rules | None = None
    dealer: str | None = None
    decks: int | None = None
    jokers: int | None = None
    title: str | None = None
    date: str | None = None


def new_game(names: Sequence[str], rules: Rules, choices: Choices, cut: str | None) -> r.Game:
    from uuid import uuid4

    players = seat_players(names)
    if cut is not None and choices.dealer is not None:
        raise InputError("usage", "--cut and --dealer both choose the dealer. Give one of them.")
    dealer = 0 if cut is None else _lowest_cut(cut, players)
    setup = r.Setup(
        at=r.now(),
        rules=rules,
        players=players,
        dealer=dealer if choices.dealer is None else find(choices.dealer, players),
        date=read_date("today" if choices.date is None else choices.date),
        title=clean_text(choices.title or "", "title"),
        decks=choices.decks,
        jokers=choices.jokers,
    )
    return r.Game(str(uuid4()), setup)


def seat_players(names: Sequence[str]) -> tuple[str, ...]:
    players = tuple(map(clean_name, names))
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise InputError(
            "player-count",
            f"A game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}. "
            "Name them in order of play: `scorekeeper new Ana Ben Cy`.",
        )
    people = [person(name) for name in players]
    for name in players:
        if people.count(person(name)) > 1:
            raise InputError(
                "duplicate-player",
                f"{name} is named twice. Tell them apart, as in {argument(name + ' B')}.",
            )
    return players


def _lowest_cut(cut: str, players: Sequence[str]) -> int:
    ranks = [card.rank for card in read_cards(cut)]
    if len(ranks) != len(players):
        raise InputError(
            "bad-cut",
            f"The cut has {plural(len(ranks), 'card')} for {len(players)} players. "
            'Give one each, in the order of the names: --cut "9h 3s kd".',
        )
    lowest = [name for name, rank in zip(players, ranks, strict=True) if rank == min(ranks)]
    if min(ranks) == JOKER or len(lowest) > 1:
        cause = "cut a joker" if min(ranks) == JOKER else "tie for lowest"
        raise InputError("bad-cut", f"{listing(lowest)} {cause}. Cut again, or give --dealer.")
    return ranks.index(min(ranks))


def read_date(text: str) -> dt.date:
    days_ago = {"today": 0, "yesterday": 1}.get(text.strip().lower())
    if days_ago is not None:
        return dt.date.today() - dt.timedelta(days_ago)
    try:
        if parts := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text.strip()):
            return dt.date(*map(int, parts.groups()))
    except ValueError:
        pass
    raise InputError(
        "bad-date", f"{quoted(text)} is not a date. Type year-month-day, as in 2025-03-14."
    )


def table_doubts(sheet: Sheet) -> list[str]:
    """What is unusual about the number of players or the pack."""
    rules, pack, players = sheet.rules, sheet.pack, len(sheet.present)
    doubts = []
    if not rules.min_players <= players <= rules.max_players:
        doubts.append(
            f"{rules.title} is meant for {rules.min_players} to {rules.max_players} players, "
            f"and you are {players}."
        )
    if (stock := rules.stock(pack, players)) < _SMALL_STOCK:
        state = f"leaves a stock of only {stock}" if stock > 0 else "runs out of cards"
        doubts.append(
            f"With {pack}, the largest deal {state}. "
            f"To add a deck: `scorekeeper edit --decks {pack.decks + 1}`."
        )
    return doubts


def spelling_doubts(
    newcomers: Sequence[str], table: Sequence[str], known: Sequence[str]
) -> list[str]:
    """Point out a first-time name that is close to the name of someone who is not here."""
    seated, people = set(map(person, table)), set(map(person, known))
    absent = [name for name in known if person(name) not in seated]
    return [
        f"{name} has not played before, but {similar} has. If that is the same person, type "
        f"`scorekeeper rename {argument(name)} {argument(similar)}`."
        for name in newcomers
        if person(name) not in people and (similar := nearest(name, absent, cutoff=0.75))
    ]


def edit(sheet: Sheet, choices: Choices, seats: str | None) -> Proposal:
    entries: list[r.Entry] = []
    warnings: list[str] = []
    if seats is not None:
        entries.append(r.Seating(_read_seats(sheet, seats)))
    if choices.dealer is not None:
        seat = find(choices.dealer, sheet.names)
        require_seated(sheet, open_row(sheet), seat)
        entries.append(r.Dealer(sheet.next.number, seat))
    if (choices.decks, choices.jokers) != (None, None):
        jokers = sheet.jokers if choices.jokers is None else choices.jokers
        entries.append(r.Repack(choices.decks or sheet.decks, jokers))
    if choices.title is not None:
        entries.append(r.Retitle(clean_text(choices.title, "title")))
    if choices.date is not None:
        entries.append(r.Redate(read_date(choices.date)))
    if choices.rules is not None:
        recount = _change_rules(sheet, choices.rules)
        entries += recount.entries
        warnings += recount.warnings
    if not entries:
        raise InputError(
            "usage",
            "Say what to change: --dealer, --seats, --decks, --jokers, --title, --date or --rules.",
        )
    return Proposal(entries, warnings)


def _read_seats(sheet: Sheet, text: str) -> tuple[int, ...]:
    """A new order for everyone present. Empty seats go last, unless they are named too."""
    if "," in text:
        order = [find(name, sheet.names) for name in split_names([text])]
    else:
        order, words = [], text.split()
        while words:
            spans = [" ".join(words[:end]) for end in range(min(len(words), 20), 0, -1)]
            known = set(map(person, sheet.names))
            name = next((span for span in spans if person(span) in known), words[0])
            order.append(find(name, sheet.names))
            words = words[len(name.split()) :]
    if len(set(order)) != len(order) or not set(sheet.present) <= set(order):
        example = argument(", ".join(sheet.named(sheet.present)))
        raise InputError("bad-seats", f"Name every player once, in order, as in --seats {example}.")
    return (*order, *(seat for seat in sheet.order if seat not in order))


def _change_rules(sheet: Sheet, rules: Rules) -> Proposal:
    used = [row.number for row in sheet.rows if row.hands or row.adjustments or row.buys]
    used += [deal for deal, _ in sheet.charges] + [join.deal for join in sheet.arriving]
    if max(used, default=0) > len(rules.deals):
        raise InputError(
            "too-few-deals",
            f"{rules.title} has {plural(len(rules.deals), 'deal')}, and this game has entries for "
            f"deal {max(used)}. Choose other rules, or `scorekeeper undo` back to there.",
        )
    entries: list[r.Entry] = [r.NewRules(rules)]
    warnings = []
    for hand in (hand for row in sheet.rows for hand in row.hands.values() if hand.cards):
        try:
            points = count_cards(hand.cards, rules).points
        except InputError as error:
            name = sheet.names[hand.seat]
            warnings.append(
                f"{name}'s {hand.points} in deal {hand.deal} was not recounted: {error} "
                f"Use `scorekeeper fix {argument(name)} HAND --deal {hand.deal}`."
            )
            continue
        if points != hand.points:
            entries.append(replace(hand, points=points))
    return Proposal(entries, warnings)
