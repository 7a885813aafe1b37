// The link to the laptop: its stream of states, and requests that can safely be sent again.

const SILENCE_MS = 8000; // the laptop pings every 3 seconds
const AWAY = "Out of touch with the laptop. This page will come back by itself.";
const STOPPED = "The laptop has stopped sharing. This page will come back when it starts again.";

let stream;
let watchdog;
let player = "";
let onState;

function say(text) {
  for (const line of document.querySelectorAll(".link")) line.textContent = text;
}

function reconnectIn(milliseconds, message) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    if (message) say(message);
    connect();
  }, milliseconds);
}

// An EventSource does not say why it failed, so ask again in a way that does.
async function explain(failed) {
  const answer = await ask("events", { method: "HEAD" });
  if (stream !== failed || answer?.ok) return;
  const reasons = {
    404: "The table has a new address. Scan the code on the laptop again.",
    503: "Too many screens are showing this table. Close one of them.",
  };
  const stopped = document.querySelector(".link").textContent === STOPPED;
  say(reasons[answer?.status] ?? (stopped ? STOPPED : AWAY));
}

function connect() {
  stream?.close();
  clearTimeout(watchdog);
  // A locked phone's stream dies in silence, and a browser allows only a few.
  if (document.hidden) return;
  stream = new EventSource(`events?player=${encodeURIComponent(player)}`);
  reconnectIn(SILENCE_MS, AWAY);
  stream.addEventListener("ping", () => reconnectIn(SILENCE_MS, AWAY));
  stream.addEventListener("state", (event) => {
    reconnectIn(SILENCE_MS, AWAY);
    say("");
    onState(JSON.parse(event.data));
  });
  stream.addEventListener("bye", () => say(STOPPED));
  stream.addEventListener("error", () => {
    stream.close();
    reconnectIn(1000);
    explain(stream);
  });
}

export function follow(name, listener) {
  [player, onState] = [name, listener];
  connect();
}

async function ask(route, options) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), SILENCE_MS);
  // Under the page's own referrer policy, some browsers would give its origin as "null".
  const always = { signal: patience.signal, referrerPolicy: "same-origin" };
  return fetch(route, { ...options, ...always }).catch(() => null);
}

// Resolves to the laptop's answer, or to null if none arrived.
export async function post(route, request) {
  const answer = await ask(route, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...request, by: player }),
  });
  return (await answer?.json().catch(() => null)) ?? null;
}

// `randomUUID` is missing over plain http.
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
}

document.addEventListener("visibilitychange", connect);
