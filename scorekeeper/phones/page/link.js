// The link to the laptop: its stream of boards, and asking it things.

import { all, say, write } from "./dom.js";
import { change, state, watch } from "./state.js";

const SILENCE_MS = 8000; // the laptop pings every 3 seconds
export const THINKING_MS = 60000; // for the referee, and whatever reads every game

let stream;
let address;
let watchdog;
let onBoard;

function reconnectIn(milliseconds, link) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    if (link) change({ link });
    connect();
  }, milliseconds);
}

// An EventSource does not say why it failed, so ask again in a way that does.
async function explain(failed) {
  const { status } = (await reach(address, { method: "HEAD" })) ?? {};
  const gameIsGone = status === 404 && (await reach("tables"))?.ok;
  if (stream !== failed || status === 200) return;
  if (gameIsGone) {
    change({ game: null, keypad: null });
    location.reload();
    return;
  }
  const away = state.link === "stopped" ? "stopped" : "away";
  change({ link: { 404: "newKey", 503: "crowded" }[status] ?? away });
}

function connect() {
  stream?.close();
  clearTimeout(watchdog);
  // A locked phone's stream dies in silence, and a browser allows only a few.
  if (document.hidden) return;
  stream = new EventSource(address);
  reconnectIn(SILENCE_MS, "away");
  stream.addEventListener("ping", () => reconnectIn(SILENCE_MS, "away"));
  stream.addEventListener("state", (event) => {
    reconnectIn(SILENCE_MS, "away");
    onBoard(JSON.parse(event.data).html);
  });
  stream.addEventListener("bye", () => change({ link: "stopped" }));
  stream.addEventListener("error", () => {
    stream.close();
    reconnectIn(1000);
    explain(stream);
  });
}

export function follow(listener) {
  onBoard = listener;
  document.addEventListener("visibilitychange", connect);
  watch(() => {
    for (const line of all(".link")) write(line, state.link && say(state.link));
    const wanted = `events?${new URLSearchParams({ game: state.game, player: state.name ?? "" })}`;
    if (wanted === address) return;
    address = wanted;
    connect();
  });
}

async function reach(route, options, milliseconds = SILENCE_MS) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), milliseconds);
  // Under the page's own referrer policy, some browsers would give its origin as "null".
  const always = { signal: patience.signal, referrerPolicy: "same-origin" };
  return fetch(route, { ...options, ...always }).catch(() => null);
}

// Resolves to the laptop's answer with its `status`, which is 0 if none arrived.
export async function ask(route, body, milliseconds) {
  const headers = { "Content-Type": "application/json" };
  const options = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await reach(route, options, milliseconds);
  const answer = await response?.json().catch(() => null);
  if (!answer) return { status: 0, error: { message: say("unreachable") } };
  return { ...answer, status: response.status };
}
