// Going from one screen to another: the browser's Back, double taps, and fitting a TV.

import { all, byId, make } from "./dom.js";
import { mySeat, state } from "./state.js";

const DOUBLE_TAP_MS = 500;
const wide = matchMedia("(min-width: 60rem)");
let tap = null;

export const isWide = () => wide.matches;

// Covers the spot that was just tapped, so that a second tap there presses nothing new.
export function shield() {
  const left = tap ? DOUBLE_TAP_MS - (Date.now() - tap.at) : 0;
  if (left <= 0) return;
  const cover = make("div", "", "shield");
  Object.assign(cover.style, { left: `${tap.x}px`, top: `${tap.y}px` });
  (document.querySelector("dialog[open]") ?? document.body).append(cover);
  setTimeout(() => cover.remove(), left);
}

// One spare entry in the history is enough for Back to stay on the page.
export function catchBack() {
  if (!history.state) history.pushState(true, "");
}

export function showDialog(dialog, open) {
  if (dialog.open === open) return;
  if (open) {
    dialog.showModal();
    catchBack();
  } else {
    dialog.close();
  }
  shield();
}

// `leave` is called for the dialog's own Back, the browser's, and Escape.
export function onBack(dialog, leave) {
  dialog.querySelector("[data-back]").onclick = leave;
  dialog.addEventListener("close", () => dialog.open || leave());
  addEventListener("popstate", () => dialog.open && leave());
}

// Nobody scrolls a TV, so everything shrinks until it fits.
export function fit() {
  const root = document.documentElement;
  const overflows = () =>
    root.scrollHeight > innerHeight ||
    [root, ...all(".scroll")].some((box) => box.scrollWidth > box.clientWidth);
  let scale = 1;
  root.style.setProperty("--fit", scale);
  while (isWide() && mySeat() < 0 && state.view !== "more" && scale > 0.35 && overflows()) {
    scale *= 0.96;
    root.style.setProperty("--fit", scale);
  }
  markCut();
}

// Half of 150 must not pass for 15.
function markCut() {
  for (const box of all(".scroll")) {
    byId("sideways").hidden = box.scrollWidth <= box.clientWidth;
    box.classList.toggle("cut", box.scrollLeft + box.clientWidth < box.scrollWidth - 4);
  }
}

addEventListener("scroll", markCut, true);
addEventListener(
  "click",
  (event) => {
    tap = event.detail ? { x: event.clientX, y: event.clientY, at: Date.now() } : null;
  },
  true,
);
