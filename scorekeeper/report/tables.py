"""Games as plain tables, which the CSV, Markdown and XLSX exports share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from operator import attrgetter

from scorekeeper.game.game import Game
from scorekeeper.game.ledger import Posting, add_up
from scorekeeper.game.names import person, usual_spelling
from scorekeeper.game.state import Deal
from scorekeeper.language import later, tr, translated
from scorekeeper.report import sheet
from scorekeeper.report.layout import layout, layout_for
from scorekeeper.report.sheet import contract_text
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import listing

Value = str | int | float | None
Table = list[list[Value]]
_Extras = dict[str, Value]

ADJUSTMENT, LADDER = "Adjustment", "Own contract"
HANDS, HELD, OUT, KNOCKED_OUT = "Hands", "Held", "Out", "Knocked out"
CALLED, GONE, BACK_ON = "Called", "Left", "back on "
# Points that follow from the rules, and that nobody entered.
DERIVED = MULTIPLIER, RESET, RETURN, LATECOMER, END_BONUS = (
    "Multiplier",
    "Reset",
    "Return",
    "Latecomer",
    "End bonus",
)
ENDED, FINISHED, NO_POINTS = later("ended early"), "finished", "no points"
LEFT, TOO_LATE = "left", "too late"
PIVOT_HEADER: list[Value] = [
    *("Game", "Date", "Title", "Rules", "Status", "Deal", "Contract", "Player"),
    *("Hand", "Adjustments", "Points", "Out", "Place"),
]
PIVOT_EXTRAS = ("Made", "Target", HELD, *DERIVED, KNOCKED_OUT, CALLED, GONE)  # each if it is needed
TOTALS_HEADER: list[Value] = [*PIVOT_HEADER[:5], "Winner", "Note"]


def caption(game: Game) -> str:
    parts = [
        game.title or tr("Game {id}", id=game.id),
        translated(game.rules.title),
        str(game.date or ""),
    ]
    return " · ".join(filter(None, parts))


def has_contracts(rules: Rules, written: Sequence[str]) -> bool:
    """Could these be the contracts on a sheet of a game by `rules`?"""
    own = (contract_text(rules, contract) for contract in rules.contracts())
    return not rules.scheme.advance.own_contracts and list(written) == list(
        islice(own, len(written))
    )


def remarks(game: Game) -> list[str]:
    """What the scores alone would not tell whoever reads them back."""
    gone = [f"{s.player} {sheet.place_text(game, s)}" for s in game.standings() if s.place is None]
    stopped = game.status == "finished" and game.scheme.end.is_open and not game.totals_only
    how = {sheet.ONLY_TOTALS: game.totals_only, ENDED: game.status == "ended", FINISHED: stopped}
    target = [f"target: {game.scheme.end.target}"] if game.scheme.end.target else []
    return [*target, *filter(how.get, how), *gone]


def named_remarks(game: Game) -> str:
    return "; ".join([f"rules: {game.rules.name}", *remarks(game)])


def score_table(game: Game, remark: str = "") -> Table:
    """A header, a row for each deal and adjustment, and the totals, which every number is in."""
    shown = layout(game)
    header: list[Value] = ["Deal", layout_for(game.rules).about_deal, *game.players]
    rows: Table = []
    for line in (line for line in sheet.lines(game) if line.postings):
        if shown.points:
            points = (score.points if score.held is None else None for score in line.scores)
            rows.append([line.deal, _label(game, line), *points])
        if line.adjustment:
            continue
        if shown.rungs:
            rows.append([line.deal, LADDER, *map(_attempt, line.scores)])
        elif shown.held:
            rows.append([line.deal, HANDS, *hands_held(game, game.deal(line.deal))])
        elif not shown.classic and _hides_who_went_out(game.deal(line.deal)):
            rows.append([line.deal, OUT, *("out" if score.out else None for score in line.scores)])
    for free in _not_yet_charged(game):
        rows.append([free.deal, LATECOMER, *(0 if s == free.seat else None for s in game.order)])
    if called := _called(game):
        rows.append([game.open.number, CALLED, *map(called.get, game.order)])
    if out := game.knocked_out:
        rows.append(
            [KNOCKED_OUT, None, *(f"deal {out[s]}" if s in out else None for s in game.order)]
        )
    foot: Table = [[name, None, *values] for name, values in sheet.sums(game)]
    foot[-1][1] = remark or None
    return [header, *rows, *foot]


def _not_yet_charged(game: Game) -> list[Posting]:
    """A charge of nothing, for each latecomer of whom the ledger has no word so far."""
    late = [] if game.over or layout(game).classic else [key for key in game.joins if key[0] > 1]
    known = {posting.seat for posting in game.ledger()} if late else ()
    return [Posting(deal, seat, 0, "charge") for deal, seat in late if seat not in known]


def _called(game: Game) -> dict[int, str]:
    """By seat, what has no points yet: bonuses that multiply, or a return at the next deal."""
    if game.over or layout(game).classic:
        return {}
    deal, restarts = game.open, game.restarts.values()
    back = (each for each in restarts if each.deal > deal.number and each.if_knocked_out)
    return {each.seat: f"{BACK_ON}{each.total}" for each in back} | {
        seat: "; ".join(each.bonus for each in deal.multipliers if each.seat == seat)
        for seat in {each.seat for each in deal.multipliers}
    }


def hands_held(game: Game, deal: Deal) -> list[str | None]:
    """In seating order, and in words, so that nobody adds them in with the scores."""
    capped = game.scheme.tally.capped
    held = {
        seat: tr("held {points}", points=capped(hand.points)) for seat, hand in deal.hands.items()
    }
    return [tr("out") if seat == deal.out else held.get(seat) for seat in game.order]


def _hides_who_went_out(deal: Deal) -> bool:
    return deal.out is not None and not (deal.zero_is_out and deal.empty_handed == [deal.out])


def buys_line(game: Game) -> str:
    limit = game.rules.buys_per_game
    tallies = ", ".join(f"{game.names[seat]} {game.buys(seat)}" for seat in game.order)
    if game.totals_only or (limit == "any" and not any(map(game.buys, game.order))):
        return ""
    return tallies if limit == "any" else tr("{buys} (of {limit} each)", buys=tallies, limit=limit)


def _attempt(score: sheet.Box) -> str | None:
    if score.points is None:
        return None
    return f"{'out on' if score.out else 'made' if score.made else 'missed'} {score.contract}"


def _label(game: Game, line: sheet.Line) -> str:
    if not line.adjustment:
        return line.label
    source = _source(game, line.postings[0])
    return source if line.label == sheet.UNEXPLAINED else f"{source}: {line.label}"


def _source(game: Game, posting: Posting) -> str:
    """Of points that are no hand: one of `DERIVED`, or else an adjustment."""
    if posting.kind == "charge" and game.scheme.end.knocks_out:
        return RETURN if posting.seat in game.after_deal(posting.deal - 1).totals else LATECOMER
    if posting.kind in ("multiplier", "charge") and not layout(game).classic:
        return MULTIPLIER if posting.kind == "multiplier" else LATECOMER
    return {"reset": RESET, "at-end": END_BONUS}.get(posting.kind, ADJUSTMENT)


def totals_table(games: Iterable[Game]) -> Table:
    """A row per game and a column per person, who is left empty where they have no total."""
    names: dict[str, list[str]] = {}
    rows: list[tuple[list[Value], dict[str, int]]] = []
    for game in games:
        for name in game.players:
            names.setdefault(person(name), []).append(name)
        note = [remark for remark in remarks(game) if remark != FINISHED]  # that is its Status
        note += [f"{game.names[seat]} {when}" for seat, when in sheet.knock_outs(game).items()]
        note += [NO_POINTS] * (not layout(game).points)
        about = [*_about(game), listing(game.winners()) or None, "; ".join(note) or None]
        rows.append((about, dict(game.totals_by_person()) if layout(game).points else {}))
    return [
        [*TOTALS_HEADER, *map(usual_spelling, names.values())],
        *([*about, *map(totals.get, names)] for about, totals in rows),
    ]


def _about(game: Game) -> list[Value]:
    date = game.date.isoformat() if game.date else None
    return [game.id, date, game.title, game.rules.name, game.status]


def pivot_table(games: Iterable[Game]) -> Table:
    """A row per game, deal and player, whose Points add up to the totals."""
    rows: list[tuple[list[Value], _Extras]] = []
    for game in games:
        about, end = _about(game), game.scheme.end
        places = {s.seat: s.place for s in game.standings()} if game.winners() else {}
        for seat, values, extras in _pivot_rows(game):
            extras |= {"Target": end.target} if end.target else {}
            rows.append(([*about, *values, places.get(seat)], extras))
    added = [name for name in PIVOT_EXTRAS if any(name in extras for _, extras in rows)]
    return [[*PIVOT_HEADER, *added], *([*row, *map(extras.get, added)] for row, extras in rows)]


def _pivot_rows(game: Game) -> Iterator[tuple[int, list[Value], _Extras]]:
    """Each seat in each deal, with the columns from Deal to Out, and those of `PIVOT_EXTRAS`."""
    has_points = layout(game).points
    deals = {number: list(group) for number, group in groupby(game.ledger(), attrgetter("deal"))}
    under_way = not (game.over or layout(game).classic) and (game.open.touched or _called(game))
    if under_way:
        deals.setdefault(game.open.number, [])
    for free in _not_yet_charged(game):
        deals.setdefault(free.deal, []).append(free)
    for number, postings in sorted(deals.items()):
        is_open = under_way and number == game.open.number
        waited_for = [*game.waiting, *_called(game)] if is_open else []
        points = add_up(postings, dict.fromkeys(waited_for, 0))
        hands = add_up(posting for posting in postings if posting.kind == "hand")
        for seat in filter(points.__contains__, game.order):
            name, hand = game.names[seat], hands.get(seat)
            if game.totals_only:
                yield seat, [None, None, name, None, None, points[seat], None], {}
                continue
            contract = contract_text(game.rules, game.contract(number, seat))
            scores: list[Value] = [hand, points[seat] - (hand or 0), points[seat]]
            scores = scores if has_points else [None] * 3
            out = hand is not None and seat == game.deal(number).out
            extras = _pivot_extras(game, number, seat, [p for p in postings if p.seat == seat])
            yield seat, [number, contract, name, *scores, int(out)], extras


def _pivot_extras(game: Game, number: int, seat: int, postings: list[Posting]) -> _Extras:
    derived: Counter[str] = Counter()
    for posting in postings:
        if posting.kind != "hand" and (source := _source(game, posting)) in DERIVED:
            derived[source] += posting.points
    extras: _Extras = {**derived}
    hand = game.deal(number).hands.get(seat) if postings and postings[0].kind == "hand" else None
    if number == game.open.number and (called := _called(game).get(seat)):
        extras[CALLED] = called
    if seat in game.left and not (game.over or layout(game).classic):
        extras[GONE] = 1
    if game.scheme.advance.own_contracts:
        extras["Made"] = int(game.made(game.deal(number), seat)) if hand else None
    if game.scheme.tally.transfers:
        extras[HELD] = game.scheme.tally.capped(hand.points) if hand else None
    if game.scheme.end.knocks_out:
        extras[KNOCKED_OUT] = int(game.knocked_out.get(seat) == number)
    return extras
