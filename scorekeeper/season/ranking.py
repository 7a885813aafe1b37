"""Who stands where in the league."""

from math import inf
from typing import Literal, NamedTuple

from scorekeeper.game.names import person
from scorekeeper.season.league import Career, League

Rank = Literal["wins", "average", "place"]


class Ranking(NamedTuple):
    by: Rank = "wins"
    min_games: int = 1


class Placed(NamedTuple):
    """`place` is None with too few games, or with no average to be ranked by."""

    place: int | None
    career: Career


def league_table(league: League, ranking: Ranking) -> list[Placed]:
    """Best first. Level players share a place."""
    scales = league.scales_by_use()

    def merit(career: Career) -> tuple[float, ...]:
        totals = career.totals.get(scales[0]) if scales else None
        average = totals.average if totals else inf
        return {
            "wins": (-career.wins, average, 0 if totals else -career.win_rate),
            "average": (average,),
            "place": (career.mean_place, average),
        }[ranking.by]

    careers = map(league.career, league.results.values())
    ordered = sorted(careers, key=lambda career: (merit(career), person(career.player)))
    ranked = [c for c in ordered if c.games >= ranking.min_games and merit(c)[0] < inf]
    merits = list(map(merit, ranked))
    return [
        *(Placed(merits.index(merit(career)) + 1, career) for career in ranked),
        *(Placed(None, career) for career in ordered if career not in ranked),
    ]
