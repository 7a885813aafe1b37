"""The league table and one player's record, as plain tables that every format draws from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.names import person
from scorekeeper.language import later, tr, trc, trn
from scorekeeper.report.layout import heading_for, layout_for
from scorekeeper.report.sheet import contract_text, place_text, sparkline
from scorekeeper.report.tables import Table, Value
from scorekeeper.rummy.rules import Rules
from scorekeeper.season.league import (
    Career,
    League,
    Placed,
    Ranking,
    Result,
    average_by_contract,
    is_known_by_name,
    league_table,
)
from scorekeeper.season.period import Period
from scorekeeper.wording import ordinal

_RECENT_GAMES = 10
_RANKED_BY = {
    "wins": later("Ranked by wins, then {average}."),
    "average": later("Ranked by {average}."),
    "place": later("Ranked by mean place, then {average}."),
}
# Columns are known by their English headings, which are translated only for reading.
_PLAYER, _GAMES, _WINS, _WIN_RATE = later("Player"), later("Games"), later("Wins"), later("Win %")
_AVERAGE, _PER_DEAL, _BEST = later("Average"), later("Per deal"), later("Best")
_MEAN_PLACE, _PLACE, _OUT = later("Mean place"), "Place", "Out"
_CAREER_HEADER: list[Value] = [
    *(_PLAYER, _GAMES, _WINS, _WIN_RATE, _AVERAGE, _BEST, _OUT, _MEAN_PLACE, _PLACE)
]


class Readable(NamedTuple):
    """`spare` columns can go for lack of room, the least useful first. A phone hides `minor`."""

    title: str
    table: Table
    minor: list[int]
    spare: list[int]


class Report(NamedTuple):
    """`placed` is who the first table is of."""

    league: League
    ranking: Ranking
    period: Period | None
    placed: list[Placed]
    tables: list[tuple[str, Table]]
    notes: list[str]
    data: dict[str, Any]
    player: str | None = None

    @property
    def _own(self) -> list[Result] | None:
        return self.league.results[person(self.player)] if self.player else None

    @property
    def games(self) -> list[Game]:
        return [result.game for result in self._own] if self._own else self.league.games

    @property
    def title(self) -> str:
        return self.player or heading_for(self.games, "league")

    @property
    def about(self) -> str:
        games = trn("{n} game", "{n} games", len(self.games))
        return f"{games} · {self.period}" if self.period else games

    @property
    def _has_cards(self) -> bool:
        return any(game.scheme.entry.cards for game in self.games)

    def small_print(self, with_outs: bool = True) -> list[str]:
        if not (scales := self.league.scales_by_use(self._own)):
            return [tr("Averages need a complete game with points.")] if self.placed else []
        rules = self.league.scale_name(scales[0])
        lines = [tr("Averages are over complete games ({rules} rules).", rules=rules)]
        lines += [tr("Out is deals won.")] * (with_outs and self._has_cards)
        if self.league.uneven.intersection(scales):
            lines.append(tr("Per deal is for games of unequal length, whose totals say less."))
        return [" ".join(lines)]

    def averages_in_brief(self) -> tuple[list[str], list[str]]:
        """Each of the `placed`'s in a few words, and what they are of if it could be mistaken."""
        league, (_, (header, *rows)) = self.league, self.tables[0]
        column = _PER_DEAL if _PER_DEAL in header else _AVERAGE
        brief = later("avg {figure} a deal") if column == _PER_DEAL else later("avg {figure}")
        figures = [row[header.index(column)] for row in rows]
        scales = league.scales_by_use(self._own)
        mixed = scales[1:] and any(is_known_by_name(league.scales[scale]) for scale in scales)
        notes = (
            [tr("Averages are for {rules}.", rules=league.scale_name(scales[0]))] if mixed else []
        )
        return ["" if figure is None else tr(brief, figure=figure) for figure in figures], notes

    def without_places(self) -> "Report":
        """The columns that a program which asks for no ranking relies on."""
        (title, table), *others = self.tables
        kept = [name for name in table[0] if name not in (_MEAN_PLACE, _PLACE)]
        return self._replace(tables=[(title, _columns(table, kept)), *others])

    def for_reading(self) -> list[Readable]:
        """With each place beside its name, and only the columns that say something."""
        (title, table), *others = self.tables
        outs = self._has_cards or any(each.career.outs for each in self.placed)
        kept = [_PLAYER, *[_MEAN_PLACE] * (self.ranking.by == "place"), _GAMES, _WINS, _WIN_RATE]
        header, *rows = _columns(table, [*kept, _AVERAGE, _PER_DEAL, _BEST, *[_OUT] * outs])
        width = max((len(_place_text(each.place)) for each in self.placed), default=0)
        for row, (place, career) in zip(rows, self.placed, strict=True):
            row[0] = f"{_place_text(place):>{width}} {career.player}"
        return [self._readable(*each) for each in [(title, [header, *rows]), *others]]

    def _readable(self, title: str, table: Table) -> Readable:
        header, *rows = table
        spare = [_AVERAGE] * (_PER_DEAL in header and _WINS in header)  # Per deal ranks instead
        spare += [*[_WINS] * (self.ranking.by != "wins"), _GAMES]
        outs = trc("a count of deals won", "Out") if self._has_cards else tr("Deals won")
        headings: list[Value] = [outs if name == _OUT else tr(str(name)) for name in header]
        minor = _indexes(table, [_WIN_RATE, _OUT, _BEST])
        return Readable(title, [headings, *rows], minor, minor + _indexes(table, spare))


def _indexes(table: Table, names: Sequence[Value]) -> list[int]:
    """Of those of the columns that it has."""
    return [table[0].index(name) for name in names if name in table[0]]


def _columns(table: Table, names: Sequence[Value]) -> Table:
    kept = _indexes(table, names)
    return [[row[column] for column in kept] for row in table]


def _place_text(place: int | None) -> str:
    return ordinal(place) if place else "–"


def league_report(league: League, ranking: Ranking, period: Period | None) -> Report:
    table, scales = league_table(league, ranking), league.scales_by_use()
    notes = _ranking_notes(table, ranking, _average_text(league, scales))
    data = {"game_count": len(league.games), "players": [_data(each, scales) for each in table]}
    notes = notes if table else [tr("No finished game counts yet.")]
    report = Report(league, ranking, period, table, [], notes, data)
    rows = _careers(table, scales)
    others = _other_scales([each.career for each in table], scales)
    return report._replace(tables=[(" · ".join([tr("League table"), report.about]), rows), *others])


def _average_text(league: League, scales: list[int]) -> str:
    per_deal = scales and scales[0] in league.uneven
    if scales and league.scales[scales[0]].scheme.order.sign < 0:
        return tr("highest average per deal") if per_deal else tr("highest average")
    return tr("average per deal") if per_deal else tr("average")


def _ranking_notes(table: list[Placed], ranking: Ranking, average: str) -> list[str]:
    unplaced = [each.career for each in table if each.place is None]
    notes = [tr(_RANKED_BY[ranking.by], average=average)]
    if any(career.games < ranking.min_games for career in unplaced):
        notes.append(tr("Those with under {n} games have no place.", n=ranking.min_games))
    if any(career.games >= ranking.min_games for career in unplaced):
        notes.append(tr("Those with no complete game have no average, and so no place."))
    return notes


def player_report(
    league: League, ranking: Ranking, period: Period | None, results: list[Result]
) -> Report:
    career, scales = league.career(results), league.scales_by_use(results)
    placed = next(each for each in league_table(league, ranking) if each.career == career)
    comparable = [result for result in results if scales and result.scale == scales[0]]
    averages, rivalries = average_by_contract(comparable), league.rivalries(results)
    header: list[Value] = [later("Opponent"), later("Ahead"), later("Level"), later("Behind")]
    against: Table = [[r.opponent, r.ahead, r.level, r.behind] for r in rivalries]
    tables: list[tuple[str, Table]] = [
        (career.player, _careers([placed], scales)),
        *_other_scales([career], scales),
        _by_deal(league.scales[scales[0]] if scales else results[-1].game.rules, averages),
        (tr("Against each opponent"), [header, *against]),
    ]
    totals = [result.standing.total for result in comparable[-_RECENT_GAMES:]]
    recent = " ".join(place_text(each.game, each.standing) for each in results[-_RECENT_GAMES:])
    notes = [tr("Recent places: {places}", places=recent)]
    if totals:
        bars = sparkline(totals, min(0, *totals), max(totals))
        notes.append(
            tr(
                "Recent totals: {bars} (oldest first; the latest is {total})",
                bars=bars,
                total=totals[-1],
            )
        )
    data = {
        **_data(placed, scales),
        "recent_totals": totals,
        "recent_places": [each.standing.place for each in results[-_RECENT_GAMES:]],
        "average_by_deal": averages,
        "opponents": [rivalry._asdict() for rivalry in rivalries],
    }
    whole = {"game_count": len(league.games), "players": [data]}
    return Report(league, ranking, period, [placed], tables, notes, whole, career.player)


def _by_deal(rules: Rules, averages: list[float]) -> tuple[str, Table]:
    shown, by_deal = layout_for(rules), rules.unit == "deal"
    rows: Table = [
        [number, contract_text(rules, rules.contract(number)), round(average, 1)]
        for number, average in enumerate(averages, 1)
    ]
    if len(rows) == 1 and rules.scheme.end.length != 1 and not shown.rungs:
        rows[0][0] = tr("any")
    table: Table = [[later("Deal") if by_deal else later("No."), shown.about_deal, _AVERAGE], *rows]
    if not shown.contracts and not any(about for _, about, _ in rows):
        table = [row[::2] for row in table]
    if shown.held or not rules.scheme.entry.cards:
        return tr("Average score by deal") if by_deal else tr("Average score by contract"), table
    if by_deal:
        return tr("Average hand by deal, as counted"), table
    return tr("Average hand by contract, as counted"), table


def _careers(placed: list[Placed], scales: list[int]) -> Table:
    per_deal = [each.career.per_deal.get(scales[0]) if scales else None for each in placed]
    return _with_per_deal([_CAREER_HEADER, *(_row(each, scales) for each in placed)], per_deal)


def _with_per_deal(table: Table, figures: list[float | None]) -> Table:
    """As a last column, if anybody has one."""
    if all(figure is None for figure in figures):
        return table
    column: list[Value] = [_PER_DEAL, *(None if n is None else round(n, 1) for n in figures)]
    return [[*row, value] for row, value in zip(table, column, strict=True)]


def _row(placed: Placed, scales: list[int]) -> list[Value]:
    career = placed.career
    totals = career.totals.get(scales[0]) if scales else None
    average, best = (round(totals.average, 1), totals.best) if totals else (None, None)
    tallies = [career.games, career.wins, round(100 * career.win_rate)]
    places = [round(career.mean_place, 2), placed.place]
    return [career.player, *tallies, average, best, career.outs, *places]


def _data(placed: Placed, scales: list[int]) -> dict[str, Any]:
    career = placed.career
    totals = career.totals.get(scales[0]) if scales else None
    return {
        "player": career.player,
        "place": placed.place,
        "games": career.games,
        "wins": career.wins,
        "win_rate": career.win_rate,
        "mean_place": career.mean_place,
        "average": totals.average if totals else None,
        "best": totals.best if totals else None,
        "outs": career.outs,
        "by_rules": [
            each._asdict() | ({"per_deal": career.per_deal[s]} if s in career.per_deal else {})
            for s, each in career.totals.items()
        ],
    }


def _other_scales(careers: list[Career], scales: list[int]) -> list[tuple[str, Table]]:
    rows: Table = [
        [totals.rules, career.player, totals.games, round(totals.average, 1), totals.best]
        for scale in scales[1:]
        for career in careers
        if (totals := career.totals.get(scale))
    ]
    header: list[Value] = [later("Rules"), _PLAYER, _GAMES, _AVERAGE, _BEST]
    per_deal = [c.per_deal.get(scale) for scale in scales[1:] for c in careers if scale in c.totals]
    table = _with_per_deal([header, *rows], per_deal)
    return [(tr("Totals under other rules"), table)] if rows else []
