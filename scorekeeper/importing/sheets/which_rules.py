"""Which rules a sheet's game was played by."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

from scorekeeper.errors import Notice, Remedy
from scorekeeper.game.names import person
from scorekeeper.importing.sheets.refusals import doubt
from scorekeeper.report.tables import has_contracts
from scorekeeper.rulebook.loader import DEFAULT_PRESET
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import listing, quoted

_CHANGING = Remedy("To change a game's rules", "edit", help=True)


class WhichRules:
    """Those that the user gave, or else that the sheet names, or else that its contracts show."""

    def __init__(
        self, given: Rules | None, usual: Callable[[], Rules], known: Callable[[], Sequence[Rules]]
    ) -> None:
        self._given, self._usual, self._known = given, usual, cache(known)
        self.for_sheet = cache(self._choose)

    @cached_property
    def likely(self) -> Rules:
        return self._given or self._usual()

    def _choose(self, named: str, contracts: tuple[str, ...]) -> tuple[Rules, list[Notice]]:
        usual = self.likely
        if self._given or not (named or contracts):
            return usual, []
        known = [usual, *self._known()]
        fitting = [rules for rules in known if contracts and has_contracts(rules, contracts)]
        called = [r for r in known if person(named) in (person(r.name), person(r.title))]
        if named and called:
            return next((rules for rules in called if rules in fitting), called[0]), []
        chosen = [*fitting, usual][0]
        if named:
            lost = (
                f"Its rules, {quoted(named)}, are not known here, so it was read as {chosen.name}."
            )
            return chosen, [doubt(lost, _CHANGING)]
        # Our own CSV names any rules that could be taken for the standard ones.
        names = list(dict.fromkeys(rules.name for rules in fitting))
        if len(names) > 1 and chosen.name != DEFAULT_PRESET:
            alike = (
                f"Its contracts are those of {listing(names, 'or')}. It was read as {chosen.name}."
            )
            return chosen, [doubt(alike, _CHANGING)]
        return chosen, []
