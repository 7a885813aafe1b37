// Tapping in a hand. The draft is kept on the phone until the laptop has answered for it.

import { button, byId, handAt, keep, pause, recall, toast } from "./helpers.js";
import { newId, post } from "./link.js";

const keypad = byId("keypad");
const drafts = recall("drafts") ?? {}; // by player
const READING_MS = 1200; // long enough that a double tap cannot answer a question unread
let draft;
let asking = false;
let suits = null; // the keys to choose among, after a card whose suit matters

export function openKeypad(place, me) {
  const hand = handAt(place);
  const { keypads, ladder } = byId("keypads").dataset;
  const keys = JSON.parse(keypads)[hand.deal];
  const fresh = { cards: [], digits: null, ...hand, keys, ladder: ladder !== undefined };
  const earlier = drafts[hand.player];
  const unchanged = earlier?.game === hand.game && earlier.version === hand.version;
  show(Object.assign(unchanged ? earlier : fresh, { own: hand.player === me, open: true }));
}

export function reopenKeypad() {
  for (const each of Object.values(drafts)) {
    const tonight = each.game === byId("board").dataset.game;
    if (each.open && (tonight || each.sending) && !keypad.open) show(each);
    send(each);
  }
}

function show(chosen) {
  draft = drafts[chosen.player] = chosen;
  suits = null;
  draw();
  keypad.showModal();
}

// A hand that differs is another request, so it needs another id.
function edit(changes) {
  Object.assign(draft, { sending: null, sent: null, problem: "", tapped: true }, changes);
  suits = null;
  draw();
}

function tap(key) {
  if (!key.suits) return edit({ cards: [...draft.cards, key] });
  suits = key.suits;
  draw();
}

function card(key, action) {
  return button(key.face, action, `${/[♥♦]/.test(key.face) ? "red" : ""} rank-${key.card}`);
}

function keys() {
  const erase = (action) => Object.assign(button("⌫", action, "erase"), { ariaLabel: "Erase" });
  const { cards, digits } = draft;
  if (digits !== null) {
    const type = (digit) => edit({ digits: String(Number((digits + digit).slice(0, 4))) });
    const numbers = [..."1234567890"].map((digit) => button(digit, () => type(digit)));
    return [...numbers, erase(() => edit({ digits: digits.slice(0, -1) }))];
  }
  const shown = (suits ?? draft.keys).map((key) => card(key, () => tap(key)));
  return [...shown, erase(() => edit({ cards: suits ? cards : cards.slice(0, -1) }))];
}

function tray() {
  return draft.cards.map((key, place) => {
    const remove = () => edit({ cards: draft.cards.filter((_, other) => other !== place) });
    return Object.assign(card(key, remove), { ariaLabel: `Remove ${key.face}` });
  });
}

function sum() {
  const { cards, digits, note } = draft;
  if (suits) return "Which suit?";
  if (digits === "") return "Tap the points";
  if (digits === null && !cards.length) return "Tap each card that is left";
  const points = digits ?? cards.reduce((total, key) => total + key.points, 0);
  const count = digits === null ? `${cards.length} card${cards[1] ? "s" : ""} · ` : "";
  return `${count}${points} point${String(points) === "1" ? "" : "s"}${note ? ` · ${note}` : ""}`;
}

function saves() {
  const { cards, digits, keys, ladder, own, replacing } = draft;
  const counted = digits === null ? { cards: cards.map((key) => key.card) } : { points: +digits };
  const ways = ladder
    ? { [own ? "I went down" : "Went down"]: true, [own ? "I missed" : "Missed"]: false }
    : { [replacing ? "Save this instead" : "Save"]: undefined };
  return Object.entries(ways).map(([text, made]) => {
    const key = button(text, () => save({ ...(keys && counted), made }), "main");
    const empty = keys && (suits || !(digits ?? cards.length));
    return Object.assign(key, { disabled: Boolean(asking || empty) });
  });
}

// Keeps the keys that are the same, so that the focus and a quick second tap are not lost.
function fill(id, buttons) {
  const old = [...byId(id).children];
  if (old.length !== buttons.length || old.some((key, n) => !key.isEqualNode(buttons[n]))) {
    byId(id).replaceChildren(...buttons);
    return;
  }
  for (const [place, key] of old.entries()) key.onclick = buttons[place].onclick;
}

function draw() {
  keep("drafts", drafts);
  if (!draft) return;
  const byCards = draft.digits === null;
  byId("whose").textContent = `Deal ${draft.deal} · ${draft.player}`;
  byId("problem").textContent = draft.problem ?? "";
  byId("sum").textContent = draft.keys ? sum() : "How did this deal go?";
  byId("out").textContent = draft.own ? "I went out" : "Went out";
  byId("out").disabled = asking;
  byId("mode").textContent = byCards ? "Points instead" : "Cards instead";
  byId("mode").hidden = byId("keys").hidden = !draft.keys;
  if (byCards) delete byId("tray").dataset.digits;
  else byId("tray").dataset.digits = draft.digits;
  fill("tray", byCards ? tray() : []);
  fill("keys", draft.keys ? keys() : []);
  fill("saves", saves());
  byId("tray").scrollTop = byId("tray").scrollHeight;
}

async function ask(mine, problem) {
  mine.problem = problem;
  asking = true;
  draw();
  await pause(READING_MS);
  asking = false;
  draw();
}

function goOut() {
  if (!draft.tapped || !(draft.digits ?? draft.cards.length)) return save({ out: true });
  draft.tapped = false;
  ask(draft, "Going out means no cards are left. Tap it again if that is so.");
}

function save(hand) {
  const { game, deal, player, version, sent } = draft;
  const again = sent?.hand === JSON.stringify(hand);
  if (again && draft.sending) return;
  draft.sent = again ? sent : { hand: JSON.stringify(hand), id: newId() };
  draft.sending = { id: draft.sent.id, game, deal, player, version, ...hand };
  draw();
  send(draft);
}

// Until there is an answer, even with the keypad closed, unless the hand is edited meanwhile.
async function send(mine) {
  const request = mine.sending;
  while (request && mine.sending === request) {
    const answer = await post("hands", request);
    if (mine.sending !== request) return;
    if (answer)
      return answer.error ? refused(mine, { ...answer, ...answer.error }) : saved(mine, answer);
    mine.problem = "Not saved yet. This phone will keep trying.";
    draw();
    await pause(1000);
  }
}

function saved(mine, answer) {
  mine.sending = null;
  if (drafts[mine.player] === mine) delete drafts[mine.player];
  keep("drafts", drafts);
  toast(answer);
  if (draft !== mine) return;
  keypad.close();
  // The tabs lie under Save, where the second half of a double tap would land.
  const tabs = document.querySelector("nav").style;
  tabs.pointerEvents = "none";
  pause(400).then(() => tabs.removeProperty("pointer-events"));
}

function refused(mine, { code, message, version }) {
  const stale = ["wrong-game", "wrong-deal", "game-over"].includes(code);
  let advice = stale ? "Show these cards to whoever has the laptop." : "";
  if (version) {
    // Its owner is being told what is there, so another tap on Save may replace that.
    Object.assign(mine, { version, replacing: true });
    advice = "Save again if this is right, or go back.";
  }
  mine.sending = null;
  ask(mine, `Not saved. ${message} ${advice}`);
  if (draft !== mine || !keypad.open) toast({ error: { message: mine.problem } });
}

byId("back").onclick = () => keypad.close();
byId("out").onclick = goOut;
byId("mode").onclick = () => edit({ digits: draft.digits === null ? "" : null });
keypad.addEventListener("close", () => {
  if (keypad.open) return;
  draft.open = false;
  // Whoever goes back from a conflict has accepted what is there.
  if (draft.replacing && !draft.sending) delete drafts[draft.player];
  keep("drafts", drafts);
});
