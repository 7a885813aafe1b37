"""Limits that rule out the parts of melds that the simplex method lays, and so raise its floor."""

from collections import defaultdict
from math import ceil
from operator import mul

from scorekeeper.rummy.contract import Contract, Kind
from scorekeeper.rummy.solver.catalogue import Catalogue, Position
from scorekeeper.rummy.solver.simplex import Limit, Simplex

_LARGEST_COUNT = 100  # a row has one byte
_ONE = 1 << 24  # cuts are worked out in whole numbers, so that rounding cannot make one false


def split(pool: Simplex, contract: Contract) -> list[Limit]:
    """Two limits, of which every lay-down keeps one: on the sets of a rank, or runs of a suit."""
    families = [move.outline and (move.outline.kind, move.outline.family) for move in pool.moves]
    laid: dict[tuple[Kind, int], float] = defaultdict(float)
    for index, level in pool.laid().items():
        if family := families[index]:
            laid[family] += level
    parts = [family for family in laid if _is_part(laid[family])]
    if contract.extra_melds or not parts:
        return []
    family = min(parts, key=lambda family: (family[0] != "set", abs(laid[family] % 1 - 0.5)))
    kind, whole = family[0], int(laid[family])
    # To have more of these melds is to have fewer others of their kind.
    others = [bool(other and other[0] == kind and other != family) for other in families]
    return [
        Limit(len(contract.lengths(kind)) - whole - 1, others),
        Limit(whole, [other == family for other in families]),
    ]


def rounding_cut(pool: Simplex) -> Limit | None:
    """Gomory's: a sum of fractions of the rows, rounded down."""
    found = []
    for at, level in enumerate(pool.levels):
        if _is_part(level):
            shares = [ceil((share + 1e-7) % 1 * _ONE) % _ONE for share in pool.shares(at)]
            found.append((sum(map(mul, shares, pool.counts)) // _ONE, abs(level % 1 - 0.5), shares))
    pool.budget.spend(len(found) * len(pool.counts))
    if not found or min(found)[0] > _LARGEST_COUNT:
        return None
    most, _, shares = min(found)
    return Limit(most, [min(total // _ONE, most + 1) for total in pool.matrix.sums(shares)])


def ninth_card_cut(pool: Simplex, catalogue: Catalogue) -> Limit | None:
    """A run with a ninth card leaves room in the contract for the run that it sits on."""
    contract, sits = catalogue.stock.terms.contract, catalogue.sits
    laid: dict[Position, float] = defaultdict(float)
    for index, level in pool.laid().items():
        if (run := pool.moves[index].position) and not contract.extra_melds:
            laid[run] += level
    others = len(contract.runs) - 1
    for high in (run for run in laid if run.ninth_card):
        if laid[high] > others * sum(laid[low] for low in laid if sits(high, low)) + 0.01:
            runs = [move.position for move in pool.moves]
            taken = {r: (r == high) + others * (not sits(high, r)) if r else 0 for r in set(runs)}
            pool.budget.spend(len(runs) + 4 * len(taken))
            return Limit(others * len(contract.runs), [taken[run] for run in runs])
    return None


def _is_part(level: float) -> bool:
    return level > 0 and 0.02 < level % 1 < 0.98
