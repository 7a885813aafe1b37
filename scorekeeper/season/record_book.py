"""The best and the worst that anyone has done."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple, get_args

from scorekeeper.game.course import Game, Standing, best, by_points, worst
from scorekeeper.game.names import person
from scorekeeper.season.league import League

Kind = Literal[
    "best_game",
    "worst_game",
    "worst_hand",
    "closest_finish",
    "biggest_comeback",
    "most_deals_won",
    "longest_streak",
]
_UTMOST: dict[Kind, Callable[[list[int]], int]] = {
    "best_game": best,
    "worst_game": worst,
    "worst_hand": worst,
    "closest_finish": min,
}


class Mark(NamedTuple):
    """Something done in a game. A streak is marked in its last, and a comeback after its `deal`."""

    value: int
    players: tuple[str, ...]
    game: Game
    deal: int | None = None


class Feat(NamedTuple):
    """A record and all who hold it, the earliest first. Only a streak has no `scale`."""

    kind: Kind
    scale: int | None
    holders: list[Mark]
    others: list[Mark]


def record_book(league: League, player: str | None = None) -> list[Feat]:
    """Those of the most played rules come first, and the streak with them."""
    marks: dict[tuple[Kind, int | None], list[Mark]] = defaultdict(list)
    for kind, scale, mark in _marks(league):
        if player is None or person(player) in map(person, mark.players):
            marks[kind, scale].append(mark)
    use = Counter(league.scale(game.rules) for game in league.games)
    scales = list(dict.fromkeys([*league.scales_by_use(), *(s for s, _ in use.most_common())]))
    return [
        _feat(kind, scale, marks[kind, scale])
        for scale in [*scales[:1], None, *scales[1:]]
        for kind in get_args(Kind)
        if (kind, scale) in marks
    ]


def broken_in(league: League, game: Game) -> list[Feat]:
    """The records that this game alone holds, and that another game held before it."""
    return [
        feat
        for feat in record_book(league)
        if all(mark.game.id == game.id for mark in feat.holders)
        and any(mark.game.id != game.id for mark in feat.others)
    ]


def _feat(kind: Kind, scale: int | None, marks: list[Mark]) -> Feat:
    utmost = _UTMOST.get(kind, max)([mark.value for mark in marks])
    holders = sorted((mark for mark in marks if mark.value == utmost), key=_when)
    return Feat(kind, scale, holders, [mark for mark in marks if mark.value != utmost])


def _when(mark: Mark) -> tuple[str, int]:
    return str(mark.game.date or ""), mark.game.id


def _marks(league: League) -> Iterator[tuple[Kind, int | None, Mark]]:
    for results in league.results.values():
        streak = 0
        for game, standing, _, outs, scale in results:
            who = (standing.player,)
            streak = streak + 1 if standing.place == 1 else 0
            if streak > 1:
                yield "longest_streak", None, Mark(streak, who, game)
            if outs:
                yield "most_deals_won", league.scale(game.rules), Mark(outs, who, game)
            if scale is not None:
                yield "best_game", scale, Mark(standing.total, who, game)
                yield "worst_game", scale, Mark(standing.total, who, game)
    for game in league.games:
        for kind, mark in _in_game(game, league.standings[game.id]):
            yield kind, league.scale(game.rules), mark


def _in_game(game: Game, standings: list[Standing]) -> Iterator[tuple[Kind, Mark]]:
    for seat in game.order:
        hands = [
            (deal.hands[seat].points, deal.number) for deal in game.closed if seat in deal.hands
        ]
        points = worst([0, *(points for points, _ in hands)])
        for deal in (deal for held, deal in hands if held == points != 0):
            yield "worst_hand", Mark(points, (game.names[seat],), game, deal)
    placed = [standing for standing in standings if standing.place]
    if game.status == "finished" and by_points(game.rules) and len(placed) > 1:
        near = [standing for standing in placed if standing.total <= placed[1].total]
        gap = placed[1].total - placed[0].total
        yield "closest_finish", Mark(gap, tuple(standing.player for standing in near), game)
        yield from (("biggest_comeback", mark) for mark in _comebacks(game, placed))


def _comebacks(game: Game, placed: list[Standing]) -> Iterable[Mark]:
    """How far each winner was behind at their worst, among those who played to the end."""
    totals: Counter[int] = Counter()
    deepest: dict[int, Mark] = {}
    for deal, postings in groupby(game.ledger(), attrgetter("deal")):
        for posting in postings:
            totals[posting.seat] += posting.points
        seated = [standing for standing in placed if standing.seat in totals]
        for _, seat, player, _ in (standing for standing in seated if standing.place == 1):
            behind = totals[seat] - best(totals[standing.seat] for standing in seated)
            if behind > (deepest[seat].value if seat in deepest else 0):
                deepest[seat] = Mark(behind, (player,), game, deal)
    return deepest.values()
