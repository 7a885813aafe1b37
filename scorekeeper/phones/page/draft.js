// A hand that is being tapped in. There is one for each game, deal and seat, kept until it is saved.

import { pause, say } from "./dom.js";
import { isInPack, total } from "./keys.js";
import { dismiss, newId, post, queued, refusal } from "./outbox.js";
import { change, state, without } from "./state.js";

const READING_MS = 1200; // long enough that a double tap cannot answer a question unread

export const current = () => state.drafts[state.keypad];
export const seatOf = (draft) => state.board.seats.findIndex((seat) => seat.tag === draft.seat);
export const storedHand = (draft) => state.board.hands[`${draft.deal}-${seatOf(draft)}`];
export const mayBeAnEcho = (draft) => refusal(draft.sent)?.code === "just-entered";
export const isEmpty = ({ cards, digits }) =>
  digits === null ? !cards.length : !/\d/.test(digits);

// `place` is a deal and a seat, as in "2-0".
export function begin(place) {
  const { game, hands, seats, keys, rules } = state.board;
  const [deal, seat] = place.split("-").map(Number);
  const { version, cards, points, told } = hands[place];
  const key = `${game}/${deal}/${seats[seat].tag}`;
  const earlier = state.drafts[key];
  if (earlier && (earlier.version === version || queued(earlier.sent) || refusal(earlier.sent))) {
    change({ keypad: key });
    return;
  }
  const digits = points === undefined ? (keys.length ? null : "") : `${points}`.replace("-", "−");
  const draft = { game, deal, seat: seats[seat].tag, player: seats[seat].name, version, rules };
  Object.assign(draft, { cards: cards?.split(" ") ?? [], digits, bonuses: [], begun: Date.now() });
  change({ keypad: key, drafts: { ...state.drafts, [key]: { ...draft, changing: !!told } } });
}

export function amend(changes, key = state.keypad) {
  if (!state.drafts[key]) return;
  change({ drafts: { ...state.drafts, [key]: { ...state.drafts[key], ...changes } } });
}

// A hand that differs is another request.
export function edit(changes) {
  const { sent } = current();
  amend({ sent: null, note: "", sureOut: false, touched: true, ...changes });
  dismiss(sent);
}

// Back cancels a change, and accepts a hand that somebody else has entered.
export function leave() {
  const [key, draft] = [state.keypad, current()];
  if (!draft) return;
  const spent = !queued(draft.sent) && (draft.changing || mayBeAnEcho(draft));
  change({ keypad: null, drafts: without(state.drafts, (each) => spent && each === key) });
  dismiss(draft.sent);
}

export const isReading = (draft) => Date.now() < (draft.readBy ?? 0);

function interrupt(changes) {
  amend({ ...changes, readBy: Date.now() + READING_MS });
  pause(READING_MS + 20).then(() => change());
}

// Says at once what has happened to the hand, which its user may then save all the same.
export function catchUp(draft) {
  const { rules, step, keys } = state.board;
  const [hand, refused] = [storedHand(draft), refusal(draft.sent)];
  if (queued(draft.sent) || !hand) return;
  if (hand.version !== draft.version) {
    const note = hand.told ? say("entered", { hand: hand.told }) : say("cleared");
    const replacing = Boolean(hand.told);
    interrupt({ version: hand.version, note, sent: null, changing: replacing, replacing });
    dismiss(draft.sent);
  } else if (rules !== draft.rules) {
    const digits = draft.digits ?? (keys.length ? null : "");
    const cards = draft.cards.filter(isInPack);
    interrupt({ rules, cards, note: say("rulesChanged"), bonuses: [], choosing: null, digits });
  } else if (refused && draft.refusedAt?.[0] !== draft.sent) {
    interrupt({ refusedAt: [draft.sent, step] });
  } else if (refused && draft.refusedAt[1] !== step) {
    amend({ sent: null, note: say("tryAgain") });
    dismiss(draft.sent);
  }
}

export function goOut() {
  const draft = current();
  if (isEmpty(draft) || draft.sureOut) save({ out: true });
  else interrupt({ sureOut: true, note: say("sureOut") });
}

export function saveCounted(made) {
  const { cards, digits } = current();
  const counted = digits === null ? { cards } : { points: total(digits) };
  save({ ...(state.board.points && counted), made });
}

function save(hand) {
  const draft = current();
  const { game, deal, seat, player, version, changing } = draft;
  const bonuses = changing ? [] : draft.bonuses;
  const wary = !mayBeAnEcho(draft);
  const request = { game, deal, seat, player, version, bonuses, wary, ...hand };
  const said = JSON.stringify(request);
  if (queued(draft.sent) && said === draft.said) {
    if (state.stalled) change({ keypad: null });
    return;
  }
  const [id, key] = [newId(), state.keypad];
  amend({ sent: id, said, note: "", saving: true });
  post("hands", { ...request, id }, say("aHand", { player, deal }), key);
}
