// Every change leaves through here: one at a time, in order, and until the laptop has answered.

import { button, byId, fill, make, pause, say, toast } from "./dom.js";
import { ask } from "./link.js";
import { change, state, watch, without } from "./state.js";

const TRY_AGAIN = [0, 404, 503];
const ours = new Set();
let sending = false;

export const isOurs = (id) => ours.has(id);
export const queued = (id) => state.outbox.find((item) => item.body.id === id);
export const refusal = (id) => state.refused.find((item) => item.body.id === id);
export const dismiss = (id) => change({ refused: state.refused.filter((r) => r.body.id !== id) });

// `randomUUID` is missing over plain http.
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
}

// What every request says about its sender.
export const signed = (request) => ({
  id: newId(),
  by: state.name ?? "",
  rematch: state.passed ?? "",
  ...request,
});

// `what` names it for its user. A later one for the same `draft` takes its place.
export function post(route, request, what, draft = null) {
  const item = { route, body: signed(request), what, draft };
  const other = (each) => !draft || each.draft !== draft;
  change({ outbox: [...state.outbox.filter(other), item], refused: state.refused.filter(other) });
  return item.body.id;
}

async function drain() {
  sending = true;
  while (state.outbox.length) {
    const [item] = state.outbox;
    ours.add(item.body.id);
    const answer = await ask(item.route, item.body);
    if (TRY_AGAIN.includes(answer.status)) {
      change({ stalled: answer.status === 503 ? answer.error.message : true });
      await pause(1000);
    } else if (queued(item.body.id)) {
      settle(item, answer);
    }
  }
  sending = false;
}

function settle(item, { error, message, warnings, game }) {
  const { id } = item.body;
  const done = { outbox: state.outbox.filter((each) => each.body.id !== id), stalled: false };
  if (error) {
    change({ ...done, refused: [...state.refused, { ...item, ...error }] });
    return;
  }
  toast([message, ...warnings].join(" "));
  const drafts = without(state.drafts, (_, draft) => draft.sent === id);
  change({ ...done, drafts, ...(item.route === "games" && { game, passed: null, view: "table" }) });
}

function waiting() {
  const items = state.outbox.map((item) => make("li", item.what));
  const why = state.stalled !== true && make("p", state.stalled);
  return make("div", [make("p", say("waiting")), make("ul", items), why], "alarm");
}

function refused({ body, what, message, draft }) {
  const canOpen = state.drafts[draft] && body.game === state.game;
  const parts = [
    make("p", say("refused", { what, why: message })),
    canOpen && button(say("open"), () => change({ keypad: draft })),
    button(say("dismiss"), () => dismiss(body.id)),
  ];
  return make("div", parts, "alarm");
}

watch(() => {
  const stuck = state.stalled && state.outbox.length;
  fill(byId("outbox"), [stuck && waiting(), ...state.refused.map(refused)]);
  if (state.outbox.length && !sending) drain();
});
