"""Games going out as files, coming in from them, and coming back after damage."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.errors import InputError, Notice, StorageError
from scorekeeper.exporting import exporter, write_export
from scorekeeper.files import real_path
from scorekeeper.game.course import Game
from scorekeeper.game.names import person
from scorekeeper.keeper.rulebooks import Rulebooks
from scorekeeper.rummy.rules import Rules
from scorekeeper.store.store import Store

if TYPE_CHECKING:
    from scorekeeper.importing.merge import Outcome, Preference
    from scorekeeper.importing.sheets.reading import Context, Options
    from scorekeeper.season.period import Period
    from scorekeeper.store.recovery import Recovery

_BLANK_COLUMNS = 5


class Export(NamedTuple):
    data: bytes
    is_backup: bool = False  # it is of a kind that a backup could be
    games: Sequence[Game] = ()
    damage: Sequence[Notice] = ()
    left_out: Sequence[Notice] = ()

    @property
    def warnings(self) -> list[Notice]:
        return [*self.damage, *self.left_out]


class Import(NamedTuple):
    outcomes: list["Outcome"]
    house_rules: list[str]  # the names of those that were taken in
    warnings: list[Notice]


class Files:
    def __init__(self, store: Store, rulebooks: Rulebooks) -> None:
        self._store, self._rulebooks = store, rulebooks

    def export(self, form: str, game: Game) -> Export:
        return Export(exporter(form).games([game], False), form == "json", [game])

    def export_all(self, form: str, period: "Period | None" = None, totals: bool = False) -> Export:
        shelf, track = self._store.read(), self._store.track
        games = list(shelf.games())
        games, left_out = period.select(games) if period else (games, [])
        if totals:
            games.sort(key=lambda game: str(game.date or ""))
            data = exporter(form).totals(track(games, "Writing"))
        else:
            in_force = [each for each in shelf.saved().values() if each.book or each.refers_to]
            more = [in_force] if form == "json" else [track] if form == "xlsx" else []
            data = exporter(form).games(track(games, "Writing"), True, *more)
        return Export(data, True, games, shelf.warnings, left_out)

    def export_blank(self, form: str, rules: Rules, game: Game | None) -> Export:
        """An empty sheet, with the players of `game` if it is under way."""
        names = game.named(game.present) if game and not game.over else [""] * _BLANK_COLUMNS
        return Export(exporter(form).blank(rules, names))

    def check_target(self, path: Path) -> None:
        if self._store.file.owns(path):
            raise InputError("target-is-store", f"{path} is the store's own. Choose another file.")

    def write(self, export: Export, path: Path, force: bool = False) -> None:
        self.check_target(path)
        if force and export.is_backup and os.path.isfile(real_path(path)):  # noqa: PTH113
            for doubt in [*export.damage, *self._store.losses()]:
                message = f"{doubt.message} {path} may be the better copy, so it was kept."
                raise StorageError(doubt.code, message, *doubt.remedies)
        write_export(path, export.data, force)

    def import_(
        self,
        paths: Sequence[Path],
        options: "Options",
        prefer: "Preference | None" = None,
        dry_run: bool = False,
    ) -> Import:
        from scorekeeper.importing.arrivals import read_files
        from scorekeeper.importing.house_rules import merge_house_rules
        from scorekeeper.importing.merge import Merger

        store = self._store
        arrivals, saved, warnings = read_files(paths, self._context(options), store.track)
        # Whole games first, so that a summary of them finds them here.
        arrivals.sort(key=lambda arrival: arrival.from_sheet and bool(arrival.record.setup.totals))
        with nullcontext(store.read()) if dry_run else store.transaction(create=True) as shelf:
            merger = Merger(shelf, arrivals, prefer)
            outcomes = [merger.place(arrival) for arrival in store.track(arrivals, "Importing")]
            changed = [o.game for o in outcomes if o.fate in ("added", "updated")]
            merger.save()
            taken, doubts = merge_house_rules(shelf, saved, prefer)
            changed = [game for game in changed if not game.totals_only]
            if changed and shelf.current is None:
                shelf.make_current(max(changed, key=lambda g: (g.record.last_played, g.id)).id)
        warnings += [notice for outcome in outcomes for notice in outcome.warnings]
        return Import(outcomes, taken, warnings + doubts)

    def _context(self, options: "Options") -> "Context":
        from scorekeeper.importing.sheets.players import People
        from scorekeeper.importing.sheets.reading import Context
        from scorekeeper.importing.sheets.which_rules import WhichRules

        books, games = self._rulebooks, list(self._store.read().games())
        played = {game.rules.name: game.rules for game in games}
        rules = WhichRules(
            options.rules, lambda: books.usual().rules, lambda: [*books.choices(), *played.values()]
        )
        people = {person(name) for game in games for name in game.names}
        return Context(options, rules, People(people, people))

    def recover(self, accept: bool = False) -> "Recovery":
        from scorekeeper.store.recovery import recover

        return recover(self._store, accept)
