// The keypad: a draft, drawn.

import { button, byId, disabledIf, fill, make, say, write } from "./dom.js";
import * as drafts from "./draft.js";
import { cardKeys, numberKeys, total, tray, whichSuit, worth } from "./keys.js";
import { post, queued, refusal } from "./outbox.js";
import { openPanel } from "./panel.js";
import { onBack, shield, showDialog } from "./screens.js";
import { change, mySeat, state, watch } from "./state.js";

const keypad = byId("keypad");
const valuesIn = (deal) => state.board.values[state.board.deals[deal]] ?? {};
const chosen = (draft) => state.board.bonuses.filter((each) => draft.bonuses.includes(each.name));
const outBonus = (draft) => !draft.changing && chosen(draft).find((bonus) => bonus.out);

function bonusKeys(draft) {
  return state.board.bonuses.map(({ name, effect, about }) => {
    const has = draft.bonuses.includes(name);
    const bonuses = has ? draft.bonuses.filter((each) => each !== name) : [...draft.bonuses, name];
    const key = button(`${name}: ${effect}`, () => pickBonus({ bonuses, picking: false }));
    key.append(make("small", about));
    key.setAttribute("aria-pressed", has);
    return key;
  });
}

function pickBonus(changes) {
  drafts.edit(changes);
  shield();
}

function keys(draft) {
  if (draft.picking) return ["bonuses", bonusKeys(draft)];
  if (!state.board.points) return ["none", []];
  if (draft.digits !== null) return ["numbers", numberKeys(draft, drafts.edit)];
  return ["cards", cardKeys(draft, drafts.edit, (card) => !(card in valuesIn(draft.deal)))];
}

function sum(draft, times) {
  const { cards, digits } = draft;
  const bonuses = chosen(draft).map(({ name, effect }) => `${name}: ${effect}`);
  if (draft.picking) return [say("whichBonus")];
  if (draft.choosing) return [whichSuit()];
  if (!state.board.points) return [say("howDidItGo"), ...bonuses];
  if (drafts.isEmpty(draft)) {
    return bonuses.length ? bonuses : [say(digits === null ? "tapCards" : "tapPoints")];
  }
  const n = digits === null ? worth(cards, valuesIn(draft.deal)) : total(digits);
  const count = digits === null ? [say("cards", { n: cards.length })] : [];
  const multiple = times === undefined ? [] : [say("times", { n: times })];
  return [...count, say("points", { n }), ...multiple, ...bonuses];
}

// For what is done in place of changing the hand.
function instead(words, action) {
  return button(say(words), () => {
    drafts.leave();
    action();
  });
}

// A bonus goes with a new hand. Once that is saved, it is given or taken away by itself.
function bonusKey({ changing, picking, touched, seat, deal }) {
  const { handsOnly, points, bonuses } = state.board;
  const pick = () => pickBonus({ picking: !picking });
  const adjust = () => openPanel("adjust", { seat, deal });
  if (!changing) return bonuses.length && button(say("bonus"), pick);
  return !handsOnly && (points || bonuses.length) && disabledIf(touched, instead("bonus", adjust));
}

// The other ways to give a hand.
function ways(draft, own, blocked) {
  const { out, points, keys } = state.board;
  const byCards = draft.digits === null;
  const swap = () => drafts.edit({ digits: byCards ? "" : null, choosing: null, picking: false });
  return [
    out && disabledIf(blocked, button(say(own ? "myOut" : "out"), drafts.goOut)),
    points && keys.length && button(say(byCards ? "byPoints" : "byCards"), swap),
    bonusKey(draft),
  ];
}

function stored({ game, deal, seat, player, version }, hand) {
  const request = { game, deal, seat, player, version };
  const withdraw = () => post("withdraw", request, say("takingAway", { player, deal }));
  return [
    make("span", say("stored", { hand: hand.told })),
    deal === state.board.open && !state.board.handsOnly && instead("takeAway", withdraw),
  ];
}

function saves(draft, own, blocked) {
  const key = (words, action, ready = true) =>
    disabledIf(blocked || !ready, button(say(words), action, "main"));
  const asked = drafts.mayBeAnEcho(draft);
  if (asked && JSON.parse(draft.said).out) return [key("saveAsNew", drafts.goOut)];
  const bonus = outBonus(draft);
  if (bonus && drafts.isEmpty(draft)) return [key("save", drafts.goOut)];
  if (bonus) {
    const bonuses = draft.bonuses.filter((each) => each !== bonus.name);
    return [key("dropBonus", () => pickBonus({ bonuses, picking: false }))];
  }
  const ready = !state.board.points || !(draft.choosing || drafts.isEmpty(draft));
  if (!state.board.outcome) {
    const words = asked ? "saveAsNew" : draft.replacing ? "saveInstead" : "save";
    return [key(words, () => drafts.saveCounted(), ready)];
  }
  return [
    key(own ? "myDown" : "down", () => drafts.saveCounted(true), ready),
    key(own ? "myMissed" : "missed", () => drafts.saveCounted(false), ready),
  ];
}

function problem(draft, hand) {
  const refused = refusal(draft.sent);
  if (refused && !draft.note) return say("notSaved", { why: refused.message });
  if (queued(draft.sent) && state.stalled) return say("waiting");
  if (!hand && !queued(draft.sent)) return say("handGone");
  if (draft.note) return draft.note;
  if (outBonus(draft) && !drafts.isEmpty(draft)) return say("bonusIsOut");
  const { next, open } = state.board;
  return next && open && next !== state.passed ? say("nextGame") : "";
}

function draw(draft) {
  const { board } = state;
  const [hand, seat] = [drafts.storedHand(draft), drafts.seatOf(draft)];
  const [own, byCards] = [seat === mySeat(), draft.digits === null];
  const blocked = drafts.isReading(draft) || !hand;
  const [layout, buttons] = keys(draft);
  const player = board.seats[seat]?.name ?? draft.player;
  write(byId("whose"), say("whose", { deal: draft.deal, player }));
  const trouble = problem(draft, hand);
  write(byId("problem"), trouble);
  keypad.classList.toggle("troubled", Boolean(trouble));
  write(byId("sum"), sum(draft, hand?.times).join(" · "));
  fill(byId("stored"), draft.changing && hand?.told && !trouble ? stored(draft, hand) : []);
  fill(byId("ways"), ways(draft, own, blocked));
  byId("keys").className = `keys ${layout}`;
  fill(byId("keys"), buttons);
  fill(byId("tray"), byCards ? tray(draft, drafts.edit) : [make("p", draft.digits, "digits")]);
  fill(byId("saves"), saves(draft, own, blocked));
  byId("tray").scrollTop = byId("tray").scrollHeight;
}

watch(() => {
  const draft = drafts.current();
  if (state.keypad && draft?.game !== state.game) change({ keypad: null });
  const open = Boolean(draft) && draft.game === state.board?.game && draft.game === state.game;
  if (open) {
    drafts.catchUp(draft);
    draw(drafts.current());
  }
  // The outbox has it now, so its user need not wait for the laptop.
  if (open && draft.saving && state.stalled && queued(draft.sent)) {
    drafts.amend({ saving: false });
    change({ keypad: null });
  }
  showDialog(keypad, open);
});

onBack(keypad, drafts.leave);
