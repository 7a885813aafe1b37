// The board that the laptop sends to everyone, cut down to this phone's part of it.

import { all, byId, mend, parse, say, toast, write } from "./dom.js";
import { ask, THINKING_MS } from "./link.js";
import { isOurs } from "./outbox.js";
import { catchBack, fit, isWide, shield } from "./screens.js";
import { change, LOBBY, mySeat, state, watch } from "./state.js";

export const STAY = "stay"; // as `passed`: whichever next game the first board names
let drawn = [];

export function read(html) {
  const board = parse(html).firstElementChild;
  const { game, next } = board.dataset;
  const facts = JSON.parse(board.querySelector("#facts").textContent);
  return { ...facts, game, next, html, lang: board.lang };
}

export function receive(html) {
  const [before, board] = [state.board, read(html)];
  // Another tab may have switched the language.
  if (board.lang !== document.documentElement.lang) return location.reload();
  const isNews = before?.game === board.game && before.step !== board.step;
  if (isNews && board.news && !isOurs(board.news.request)) toast(board.news.text);
  change({ board, link: "", passed: state.passed === STAY ? board.next : state.passed });
}

// The phone keeps its seat whatever that is called, and finds it by name in a new game.
function keepSeat({ game, seats }) {
  const tag = state.seats[game];
  const seat = seats.find((each) => (tag == null ? each.name === state.name : each.tag === tag));
  if (seat && tag == null) change({ seats: { ...state.seats, [game]: seat.tag } });
  if (seat && seat.name !== state.name) change({ name: seat.name });
}

function followRematch({ next }) {
  if (!next || [next, STAY].includes(state.passed) || state.keypad) return;
  if (state.panel && state.panel.name !== "start") return;
  change({ game: next, passed: null, view: "table", panel: null });
}

async function fetchRecords({ game, step }) {
  change({ records: { [step]: "" } });
  const { html } = await ask(`panels/records?game=${game}`, null, THINKING_MS);
  if (html && step in state.records) change({ records: { [step]: parse(html).textContent } });
}

function viewShown() {
  const { game } = state.board;
  // A wide screen is a scoreboard, so it does not ask who is holding it.
  const watching = state.seats[game] === "" || state.name === "" || isWide();
  return mySeat() >= 0 || watching || game === LOBBY ? state.view : "who";
}

function personalise(board, view) {
  const seat = String(mySeat());
  const playing = mySeat() >= 0;
  const each = (selector, action) => all(selector, board).forEach(action);
  const rungs = all("[data-among]", board);
  const mine = rungs.find((rung) => rung.dataset.among.split(" ").includes(seat));
  for (const rung of rungs) rung.hidden = Boolean(mine) && rung !== mine;
  mine?.querySelector(".among").remove();
  each("[data-view]", (part) => part.toggleAttribute("hidden", part.dataset.view !== view));
  each("[data-for]", (part) => part.toggleAttribute("hidden", part.dataset.for !== seat));
  each("[data-open], [data-deal]", (cell) => cell.toggleAttribute("disabled", !playing));
  each(`[data-row="${seat}"]`, (row) => row.setAttribute("aria-current", "true"));
  each("[data-records]", (line) => write(line, state.records[state.board.step] ?? ""));
  each("[data-short]", (name) => {
    if (!(isWide() && name.closest(".places"))) name.textContent = name.dataset.short;
  });
  each("#me", (me) => {
    const short = board.querySelector(`.places [data-row="${seat}"] bdi`)?.textContent;
    write(me, short ?? say("watching")).hidden = view === "who";
  });
}

function draw() {
  const view = viewShown();
  const now = [state.board.html, view, mySeat(), state.records, innerWidth, innerHeight];
  if (now.every((each, place) => each === drawn[place])) return;
  const fresh = parse(state.board.html).firstElementChild;
  personalise(fresh, view);
  mend(byId("board"), fresh);
  document.title = byId("board").querySelector("h1").textContent;
  document.body.className = mySeat() >= 0 ? "playing" : "watching";
  const arriving = state.board.game === LOBBY || view === "who";
  document.querySelector("nav").hidden = arriving;
  if (arriving !== !byId("languages").previousElementSibling) {
    document.querySelector("main")[arriving ? "prepend" : "append"](byId("languages"));
  }
  for (const tab of all("nav button")) {
    tab.setAttribute("aria-current", tab.dataset.show === view.replace(/player.*/, "more"));
  }
  if (view !== drawn[1]) {
    scrollTo(0, 0);
    shield();
  }
  if (state.view !== "table") catchBack();
  drawn = now;
  fit();
}

watch(() => {
  const { board } = state;
  byId("board").hidden = board?.game !== state.game;
  byId("turning").hidden = !byId("board").hidden;
  if (byId("board").hidden) return;
  if (board.seats) keepSeat(board);
  draw();
  if (all("[data-records]").length && !(board.step in state.records)) fetchRecords(board);
  followRematch(board);
});
addEventListener("resize", () => change());
