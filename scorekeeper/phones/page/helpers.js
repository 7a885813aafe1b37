// Small things that the table and the keypad both use.

export const byId = (id) => document.getElementById(id);

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export function button(text, action, className = "") {
  const made = document.createElement("button");
  return Object.assign(made, { textContent: text, onclick: action, className });
}

// What the laptop says about a hand, given the deal and seat, as in "2-0".
export function handAt(place) {
  const cell = byId(`hand-${place}`);
  return cell && { ...JSON.parse(cell.dataset.hand), game: byId("board").dataset.game, place };
}

let fading;

export function toast({ message, warnings = [], error }) {
  byId("toast").textContent = [message ?? error.message, ...warnings].join(" ");
  clearTimeout(fading);
  fading = setTimeout(() => byId("toast").replaceChildren(), error || warnings[0] ? 9000 : 3500);
}

// A browser may forbid storage, and then the page only forgets more.
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {}
}
