"""The laptop's side of the phones: the code to scan, and news of what they do."""

import time
from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

import segno
from rich.console import Console, ConsoleOptions, Group, RenderResult
from rich.live import Live
from rich.text import Text

from scorekeeper.cli.output import console
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.grid import beside
from scorekeeper.cli.views.text import Verbatim, say
from scorekeeper.errors import Notice, Remedy
from scorekeeper.game.change import Change, change_made_by, steps_since
from scorekeeper.game.game import Game
from scorekeeper.game.record import Step
from scorekeeper.language import later, tr
from scorekeeper.phones import addresses
from scorekeeper.phones.server import Server
from scorekeeper.phones.tables import CardTable
from scorekeeper.phones.view import announcement
from scorekeeper.wording import listing

PATIENCE_SECONDS = 30
_FIREWALL = later(
    "If a firewall asks, allow scorekeeper (or Python) on private networks. On Windows, Cancel "
    "blocks the phones for good."
)
_WORDS_WIDTH = 24
# These two are outside the sixteen colours that a terminal's theme can change.
_SHADES = ("color(231)", "color(16)")


class Where(NamedTuple):
    host: str | None = None
    port: int | None = None
    new_key: bool = False
    hands_only: bool = False


class Phones:
    """Listens from when it is made until `stop`."""

    def __init__(self, session: Session, game: Game | None, where: Where) -> None:
        address, self._others = addresses.choose(where.host, addresses.interfaces())
        if not address.is_loopback:
            console(stderr=True).print(say(tr(_FIREWALL)))
        store, passed_over = session.keeper.path, None if where.host else self._others
        self._server = Server(
            store, game, address, where.port, where.new_key, passed_over, where.hands_only
        )
        self._shown = self._server.url
        self.room = self._server.room
        self._told = self.room.tables
        self._give_up_at = time.monotonic() + PATIENCE_SECONDS

    def lead(self, game: Game) -> None:
        self.room.lead(game)

    def stop(self) -> None:
        self._server.stop()

    def invite(self, *notes: str) -> Reply:
        server, others = self._server, [str(each.address) for each in self._others]
        data = {"url": server.url, "host": str(server.address), "port": server.port}
        lines = [tr("Scan this with each phone's camera, on the same Wi-Fi."), *notes]
        if server.address.is_loopback:
            lines[0] = tr("Only this computer can open this address.")
        if others:
            lines.append(tr("Other addresses here, for --host: {hosts}.", hosts=listing(others)))
        return Reply(data | {"other_hosts": others}, [Invitation(server.url, lines)], acted=True)

    def has_moved(self) -> bool:
        return self._shown != self._server.url

    def new_code(self) -> Sequence[Part]:
        """Nothing, unless the network has changed since the last was shown."""
        if not self.has_moved():
            return []
        self._shown, self._others = self._server.url, []
        return self.invite(tr("This computer is on another network now, so the code is new.")).view

    def company(self) -> str:
        """Who has the page open."""
        watching = +self.room.watching.copy()
        unnamed = watching.pop("", 0)
        return listing([*watching, *[tr("{n} watching", n=unnamed)] * bool(unnamed)])

    def doings(self) -> Iterator[Game | Change]:
        """Each game that was started since this was last asked, and each step that was taken."""
        told, self._told = self._told, self.room.tables
        if told is self._told:
            return
        for uuid, (game, trouble, *_) in self._told.items():
            if seen := told.get(uuid):
                steps: Sequence[Step] = steps_since(seen.game, game)
                if trouble and not seen.trouble:
                    self.room.warnings.put(trouble)
            else:
                steps = game.record.steps if uuid in self.room.starters else ()
                yield game
            for step in steps:
                made = self.room.changes.pop(step.id, None)
                yield made or change_made_by(step, game)

    def in_a_line(self, done: Game | Change) -> str:
        if isinstance(done, Change):
            which = tr("Game {id}", id=done.after.id) + ": " if len(self.room.tables) > 1 else ""
            return which + announcement(done)
        started = tr("Game {id} has started: {players}", id=done.id, players=listing(done.players))
        if (owner := self.room.starters.get(done.record.uuid)) is None:
            return f"{started}."
        phone = tr("(from {name}'s phone)", name=owner) if owner else tr("(from a phone)")
        return f"{started} {phone}."

    def elsewhere(self, here: Game) -> Iterator[str]:
        """For a prompt: what was done at the other tables."""
        for done in self.doings():
            if isinstance(done, Change):
                if done.after.id != here.id and done.step.phone:
                    yield self.in_a_line(done)
            elif done.record.uuid in self.room.starters:
                advice = tr("To keep its score here, type `resume {id}`.", id=done.id)
                yield f"{self.in_a_line(done)} {advice}"

    def has_doings_elsewhere(self, here: Game) -> bool:
        def others(tables: Mapping[str, CardTable]) -> list[str]:
            return [each.game.record.latest for each in tables.values() if each.game.id != here.id]

        return others(self._told) != others(self.room.tables)

    def has_news(self) -> bool:
        return not self.room.warnings.empty() or self._has_waited_in_vain()

    def news(self) -> Iterator[Notice]:
        while not self.room.warnings.empty():
            yield self.room.warnings.get()
        if self._has_waited_in_vain():
            self._give_up_at = inf
            yield self._checklist()

    def _has_waited_in_vain(self) -> bool:
        return not self.room.watching and time.monotonic() > self._give_up_at

    def _checklist(self) -> Notice:
        checks = [
            tr(
                "Is each phone on the same Wi-Fi as this computer? A guest network keeps them "
                "apart; a phone's hotspot does not."
            ),
            tr(
                "Does this computer's firewall allow scorekeeper, or Python? On Windows, is the "
                "Wi-Fi set to Private, and not Public?"
            ),
            tr(
                "Does the Wi-Fi have no internet? Then an Android phone may use mobile data "
                "instead. Turn that off, or tell it to stay connected."
            ),
            tr("Is a VPN on, here or on the phone? Turn it off."),
            *(
                tr("Try --host {address} ({name}).", address=each.address, name=each.name)
                for each in self._others
            ),
        ]
        if self._server.address.is_loopback:
            checks = [tr("This address is for this computer alone. Leave out --host.")]
        listed = "".join(f"\n{number}. {check}" for number, check in enumerate(checks, 1))
        return Notice(
            "no-phones", tr("No phone has opened {url} yet.", url=self._server.url) + listed
        )


class Foot:
    """Keeps something at the foot of a terminal that has the room, while the news scrolls above."""

    def __init__(self, wanted: bool) -> None:
        self._screen, self._wanted = console(), wanted
        self._live: Live | None = None

    def fits(self, parts: Sequence[Part]) -> bool:
        screen = self._screen
        if not (self._wanted and screen.is_interactive):
            return False
        return len(screen.render_lines(_together(parts), pad=False)) < screen.height

    def show(self, parts: Sequence[Part], or_else: Sequence[Part]) -> None:
        if fitting := next(filter(self.fits, (parts, or_else)), None):
            shown = _together(fitting)
            self._live = Live(shown, console=self._screen, auto_refresh=False, transient=True)
            self._live.start(refresh=True)

    def hide(self) -> None:
        if self._live:
            try:
                self._live.stop()
            except IndexError:  # Ctrl-C came while Rich was starting it
                self._screen.show_cursor()


def _together(parts: Sequence[Part]) -> Group:
    return Group(*(part for part in parts if not isinstance(part, Remedy)))


class Invitation(NamedTuple):
    url: str
    lines: Sequence[str]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        code = _qr_code(self.url, painted=bool(console.color_system) and not console.no_color)
        side, words = len(code.plain.partition("\n")[0]), list(map(say, self.lines))
        if (room := options.max_width - side - 2) < _WORDS_WIDTH:
            yield from (*words, code)
        else:
            spaced = Group(*(part for line in words for part in (line, "")))
            yield beside([(code, side + 1), (spaced, min(room, 40))], "middle")
        yield Verbatim(self.url)


def _qr_code(url: str, painted: bool) -> Text:
    """Two rows to a line. Line spacing cuts glyphs into stripes, but not their backgrounds."""
    rows = list(map(tuple, segno.make_qr(url, error="L").matrix_iter(border=4)))
    rows.append((0,) * len(rows[0]))

    def squares(top: int, bottom: int) -> tuple[str, str]:
        if not painted:
            return "█▄▀ "[top + 2 * bottom], ""
        # No plain space, which would be trimmed from the end of a line.
        return "▄", f"{_SHADES[bottom]} on {_SHADES[top]}"

    pairs = zip(rows[::2], rows[1::2], strict=True)
    return Text("\n", no_wrap=True).join(Text.assemble(*map(squares, *pair)) for pair in pairs)
