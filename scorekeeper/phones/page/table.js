// The live board: which screen is shown, and whose phone this is.

import { byId, handAt, keep, pause, recall, toast } from "./helpers.js";
import { openKeypad, reopenKeypad } from "./keypad.js";
import { follow, newId, post } from "./link.js";

// A wide screen is a scoreboard, so it does not ask who is holding it.
let me = recall("me") ?? (matchMedia("(min-width: 60rem)").matches ? "" : null);
let view = "table";
let buying = false;

// Shows this phone's own part of a board.
function personalise(board) {
  const each = (selector, action) => board.querySelectorAll(selector).forEach(action);
  const has = (key) =>
    [...board.querySelectorAll(`[data-${key}]`)].some((one) => one.dataset[key] === me);
  const known = has("me") || has("for"); // whoever leaves the game goes on watching it
  const shown = known ? view : "who";
  const playing = has("me") && me !== "";
  const rungs = [...board.querySelectorAll("[data-among]")];
  const mine = rungs.find((rung) => JSON.parse(rung.dataset.among).includes(me));
  for (const rung of rungs) rung.hidden = Boolean(mine) && rung !== mine;
  each("[data-view]", (part) => part.toggleAttribute("hidden", part.dataset.view !== shown));
  each("[data-for]", (part) => part.toggleAttribute("hidden", !playing || part.dataset.for !== me));
  each("[data-hand]", (cell) => cell.toggleAttribute("disabled", !playing));
  each("[data-buy]", (buy) => buy.toggleAttribute("disabled", buying));
  Object.assign(board.querySelector("#me"), { textContent: me || "Watching", hidden: !known });
  document.body.className = playing ? "playing" : "watching";
  document.title = board.querySelector("h1").textContent;
  for (const tab of document.querySelectorAll("nav button")) {
    tab.setAttribute("aria-current", tab.dataset.show === shown);
  }
}

// Replaces only what differs, so that a tap, the focus and a scrolled sheet survive an update.
function mend(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const [ours, theirs] = [[...old.childNodes], [...fresh.childNodes]];
  if (ours.length !== theirs.length || !old.cloneNode().isEqualNode(fresh.cloneNode())) {
    old.replaceWith(fresh);
    return;
  }
  for (const [index, child] of ours.entries()) mend(child, theirs[index]);
}

function update(state) {
  const fresh = new DOMParser().parseFromString(state.html, "text/html").getElementById("board");
  personalise(fresh);
  mend(byId("board"), fresh);
}

async function buy(place) {
  const { game, deal, player, version } = handAt(place);
  const request = { id: newId(), game, deal, player, version };
  let answer = null;
  while (!answer) {
    answer = await post("buys", request);
    toast(answer ?? { message: "Your buy is not saved yet. Trying again…" });
    await pause(700); // also keeps a double tap from being two buys
  }
  buying = false;
  personalise(byId("board"));
}

document.addEventListener("click", (event) => {
  const tapped = event.target.closest("main button, nav button")?.dataset ?? {};
  if (tapped.open) openKeypad(tapped.open, me);
  if (tapped.buy) {
    buying = true;
    buy(tapped.buy);
  }
  if ("me" in tapped) {
    me = tapped.me;
    keep("me", me);
    follow(me, update);
  }
  if (tapped.show || "me" in tapped) {
    view = tapped.show ?? "table";
    scrollTo(0, 0);
  }
  personalise(byId("board"));
});

personalise(byId("board"));
follow(me ?? "", update);
reopenKeypad();
