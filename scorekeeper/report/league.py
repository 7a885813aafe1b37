"""Statistics as plain tables, which print to a terminal, as CSV or as Markdown."""

from typing import Any, NamedTuple

from scorekeeper.game.league import Career, League, Result, average_by_contract
from scorekeeper.report.sparkline import sparkline
from scorekeeper.report.tables import Table, Value
from scorekeeper.wording import ordinal, plural

_RECENT_GAMES = 10
_CAREER_HEADER: list[Value] = ["Player", "Games", "Wins", "Win %", "Average", "Best", "Out"]


class Report(NamedTuple):
    tables: list[tuple[str, Table]]
    notes: list[str]
    data: dict[str, Any]


def league_report(league: League) -> Report:
    careers, scales = league.ranked(), league.scales_by_use()
    title = f"League table · {plural(len(league.games), 'game')}"
    tables = [(title, [_CAREER_HEADER, *(_row(career, scales) for career in careers)])]
    notes = _scale_note(league, scales) if careers else ["No finished game counts yet."]
    data = {
        "game_count": len(league.games),
        "players": [_data(career, scales) for career in careers],
    }
    return Report(tables + _other_scales(careers, scales), notes, data)


def player_report(league: League, results: list[Result]) -> Report:
    career, scales = league.career(results), league.scales_by_use(results)
    comparable = [result for result in results if scales and result.scale == scales[0]]
    averages, rivalries = average_by_contract(comparable), league.rivalries(results)
    by_deal: Table = [
        [number, league.scales[scales[0]].contract(number).text, round(average, 1)]
        for number, average in enumerate(averages, 1)
    ]
    unit = league.scales[scales[0]].unit if scales else "deal"
    against: Table = [[r.opponent, r.ahead, r.level, r.behind] for r in rivalries]
    tables: list[tuple[str, Table]] = [
        (career.player, [_CAREER_HEADER, _row(career, scales)]),
        *_other_scales([career], scales),
        (
            f"Average by {unit}",
            [["Deal" if unit == "deal" else "No.", "Contract", "Average"], *by_deal],
        ),
        ("Against each opponent", [["Opponent", "Ahead", "Level", "Behind"], *against]),
    ]
    totals = [result.standing.total for result in comparable[-_RECENT_GAMES:]]
    places = [result.standing.place for result in results[-_RECENT_GAMES:]]
    notes = [f"Recent places: {' '.join(ordinal(p) if p else 'left' for p in places)}"]
    if totals:
        bars = sparkline(totals, min(0, *totals), max(totals))
        notes.append(f"Recent totals: {bars} (oldest first; the latest is {totals[-1]})")
    data = {
        **_data(career, scales),
        "recent_totals": totals,
        "recent_places": places,
        "average_by_deal": averages,
        "opponents": [rivalry._asdict() for rivalry in rivalries],
    }
    return Report(
        tables,
        notes + _scale_note(league, scales),
        {"game_count": len(league.games), "players": [data]},
    )


def _row(career: Career, scales: list[int]) -> list[Value]:
    totals = career.totals.get(scales[0]) if scales else None
    average, best = (round(totals.average, 1), totals.best) if totals else (None, None)
    return [
        career.player,
        career.games,
        career.wins,
        round(100 * career.win_rate),
        average,
        best,
        career.outs,
    ]


def _data(career: Career, scales: list[int]) -> dict[str, Any]:
    totals = career.totals.get(scales[0]) if scales else None
    return {
        "player": career.player,
        "games": career.games,
        "wins": career.wins,
        "win_rate": career.win_rate,
        "average": totals.average if totals else None,
        "best": totals.best if totals else None,
        "outs": career.outs,
        "by_rules": [each._asdict() for each in career.totals.values()],
    }


def _other_scales(careers: list[Career], scales: list[int]) -> list[tuple[str, Table]]:
    rows: Table = [
        [totals.rules, career.player, totals.games, round(totals.average, 1), totals.best]
        for scale in scales[1:]
        for career in careers
        if (totals := career.totals.get(scale))
    ]
    header: list[Value] = ["Rules", "Player", "Games", "Average", "Best"]
    return [("Totals under other rules", [header, *rows])] if rows else []


def _scale_note(league: League, scales: list[int]) -> list[str]:
    if not scales:
        return ["Averages need a complete game with points."]
    return [f"Averages are over complete games ({league.scale_name(scales[0])} rules)."]
