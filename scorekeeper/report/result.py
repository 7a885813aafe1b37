"""Who is ahead, and who won, in words."""

from scorekeeper.game.course import Game, by_points
from scorekeeper.wording import listing, ordinal, plural


def decisive_figures(game: Game) -> list[list[str]]:
    """By seat, what decides their place: `45`, or `7 made` and `45 points`."""
    if by_points(game.rules):
        return [[str(total)] for total in game.totals()]
    return [
        [f"{made} made", *[plural(total, "point")] * game.rules.count_hands]
        for made, total in zip(game.contracts_made(), game.totals(), strict=True)
    ]


def places(game: Game) -> list[tuple[int | None, str]]:
    """Each place, with its line: `1st Ana: 45`."""
    figures = decisive_figures(game)
    lines = []
    for place, seat, name, _ in game.standings():
        who = f"{ordinal(place)} {name}" if place else f"{name} (left)"
        lines.append((place, f"{who}: {', '.join(figures[seat])}"))
    return lines


def outcome(game: Game) -> str:
    """How the game came out, or how far it has come."""
    if not game.over:
        waiting = f", waiting for {listing(game.named(game.waiting))}" if game.open.hands else ""
        return f"Still in play, at deal {game.stage}{waiting}."
    winners, standings = game.winners(), game.standings()
    if not winners:
        return "The game ended before a deal was completed, so nobody wins."
    verb = "wins" if len(winners) == 1 else "share the win"
    figures = decisive_figures(game)
    best = figures[standings[0].seat]
    level = any(s.place not in (1, None) and figures[s.seat] == best for s in standings)
    tie_break = ", having won more deals" if level else ""
    early = f" after {plural(len(game.closed), 'deal')}" if game.status == "ended" else ""
    if not by_points(game.rules):
        best = [f"{plural(game.contracts_made()[standings[0].seat], 'contract')} made", *best[1:]]
    return f"{listing(winners)} {verb} with {listing(best)}{early}{tie_break}."
