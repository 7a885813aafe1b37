// What a tap on the board does, and starting up.

import { read, receive, STAY } from "./board.js";
import { all, byId, say, toast } from "./dom.js";
import { begin } from "./draft.js";
import "./keypad.js";
import { follow } from "./link.js";
import { post } from "./outbox.js";
import { openPanel } from "./panel.js";
import { shield } from "./screens.js";
import { change, state } from "./state.js";

// By the `data-` attribute of the button.
const TAPS = {
  show: (view) => change({ view }),
  open: begin,
  language(code) {
    // biome-ignore lint/suspicious/noDocumentCookie: plain http has no `cookieStore`
    document.cookie = `scorekeeper-lang=${code}; path=/; max-age=31536000; samesite=lax`;
    location.reload();
  },
  table: (game) => change({ game, passed: STAY, view: "table" }),
  panel(name, tapped) {
    const { seat } = tapped.closest("[data-seat]")?.dataset ?? {};
    openPanel(name, { seat, deal: tapped.dataset.deal, asMe: "asMe" in tapped.dataset });
  },
  me(tag) {
    const name = state.board.seats.find((seat) => seat.tag === tag)?.name ?? "";
    change({ name, seats: { ...state.seats, [state.game]: tag }, view: "table" });
  },
  buy(place) {
    const { game, open: deal, seats } = state.board;
    const { tag: seat, name: player } = seats[place];
    post("buys", { game, deal, seat, player }, say("aBuy", { player, deal }));
    shield();
  },
  rematch(_, tapped) {
    if (state.outbox.some((item) => item.route === "games")) return;
    post("games", { again: state.game }, tapped.textContent);
    shield();
  },
};

document.addEventListener("click", (event) => {
  if (!event.target.closest("dialog, .shield")) toast("");
  const tapped = event.target.closest("#board button, #languages button, nav button");
  const kind = Object.keys(TAPS).find((each) => each in (tapped?.dataset ?? {}));
  if (kind) TAPS[kind](tapped.dataset[kind], tapped);
});
// This hears of the browser's Back first, and a dialog has its own answer to that.
addEventListener("popstate", () => all("dialog[open]").length || change({ view: "table" }), true);

const board = read(byId("board").outerHTML);
const asked = new URLSearchParams(location.search).has("game");
history.replaceState(null, "", location.pathname);
follow(receive);
if (asked) change({ board, game: board.game, passed: board.next });
else change({ board, game: state.game ?? board.game });
