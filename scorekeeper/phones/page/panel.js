// Whatever is one tap away. The laptop draws each panel, and says what it would do before it is done.

import { askReferee } from "./ask.js";
import { all, button, byId, make, parse, say, write } from "./dom.js";
import { ask, THINKING_MS } from "./link.js";
import { dismiss, newId, post, queued, refusal, signed } from "./outbox.js";
import { onBack, shield, showDialog } from "./screens.js";
import { chooseGame } from "./start.js";
import { change, LOBBY, state, watch, without } from "./state.js";

const TYPING_MS = 250;
const dialog = byId("panel");
const KINDS = { ask: askReferee, start: chooseGame, share };
let typing;

const theForm = () => dialog.querySelector("form");
const ofGame = (game) => (game === LOBBY ? {} : { game });
const amend = (changes) => change({ panel: { ...state.panel, ...changes } });

// With `asMe`, whoever joins is this phone's owner.
export async function openPanel(name, { seat, deal, asMe } = {}) {
  const [game, opening] = [state.game, newId()];
  const query = new URLSearchParams({ ...ofGame(game), ...(seat && { seat }) });
  write(byId("heading"), say("loading"));
  byId("contents").replaceChildren();
  change({ panel: { name, opening, game, asMe } });
  const { html, error } = await ask(`panels/${name}?${query}`, null, THINKING_MS);
  if (state.panel?.opening !== opening) return;
  const contents = error ? make("p", error.message, "alarm") : parse(html);
  const heading = contents.querySelector("h2");
  heading?.remove();
  write(byId("heading"), heading?.textContent ?? say("sorry"));
  byId("contents").replaceChildren(contents);
  const form = theForm();
  if (form) prepare(form, deal);
  shield();
  preview();
}

// A form's fields are added to its `request`.
function prepare(form, deal) {
  form.request = JSON.parse(form.dataset.request ?? "{}");
  if (deal) form.elements.deal.value = deal;
  KINDS[form.dataset.kind]?.(form);
  form.querySelector(".fields > label:first-child > input")?.focus();
}

function share(form) {
  const [text, output] = all("textarea, output", form);
  form.querySelector("button").onclick = () => {
    text.focus();
    text.setSelectionRange(0, text.value.length);
    write(output, say(document.execCommand("copy") ? "copied" : "copyByHand"));
  };
}

function request(form) {
  const body = { ...ofGame(state.panel.game), ...form.request };
  for (const [name, value] of new FormData(form)) {
    const { type, dataset = {} } = form.elements[name];
    if (value !== "") body[name] = "number" in dataset ? +value : type === "checkbox" || value;
  }
  if (body.points) body.points *= form.querySelector(":checked[data-sign]").dataset.sign;
  if (form.querySelector(":checked[data-retract]")) body.retract = true;
  return body;
}

function tell(form, lines, isFault) {
  const output = form.querySelector("output");
  output.className = isFault ? "alarm" : "reading";
  output.replaceChildren();
  write(output, lines.join(" "));
}

async function preview() {
  const form = theForm();
  if (!state.panel || state.panel.sent || !form?.dataset.route || form.dataset.kind) return;
  const body = signed({ ...request(form), preview: true });
  amend({ previewing: body.id, step: state.board.step });
  if (!form.checkValidity()) return tell(form, []);
  const { message, warnings, error } = await ask(form.dataset.route, body);
  if (state.panel?.previewing !== body.id) return;
  if (error) tell(form, [error.message], true);
  else tell(form, "quiet" in form.dataset ? warnings : [message, ...warnings]);
  form.querySelector("[type=submit]").disabled = Boolean(error);
  if (error?.code !== "just-entered") return;
  const insist = () => {
    form.request.wary = false;
    preview();
  };
  form.querySelector("output").append(button(say("saveAsNew"), insist));
}

function edited({ target }) {
  const form = theForm();
  if (form.dataset.kind) return;
  const holder = target.dataset.retract;
  if (holder && form.elements.player) form.elements.player.value = holder;
  for (const part of all("[data-signed]", form)) {
    part.hidden = part.disabled = !form.querySelector(":checked[data-sign]");
  }
  form.querySelector("[type=submit]").disabled = true;
  amend({ previewing: null });
  clearTimeout(typing);
  typing = setTimeout(preview, TYPING_MS);
}

function submit(event) {
  event.preventDefault();
  const form = event.target;
  if (state.panel.sent || !form.dataset.route) return;
  const [body, what] = [request(form), byId("heading").textContent];
  amend({ sent: post(form.dataset.route, body, what), player: body.player });
}

function sent({ sent: id, game, asMe, player }) {
  const refused = refusal(id);
  if (refused) {
    tell(theForm(), [refused.message], true);
    amend({ sent: null });
    dismiss(id);
  } else if (state.stalled || !queued(id)) {
    const me = asMe && {
      name: player.trim(),
      seats: without(state.seats, (each) => each === game),
    };
    change({ panel: null, view: "table", ...me });
  }
}

watch(() => {
  const { panel } = state;
  if (panel?.sent) sent(panel);
  else if (panel?.step && panel.step !== state.board.step) preview();
  showDialog(dialog, Boolean(state.panel));
});

onBack(dialog, () => change({ panel: null }));
dialog.addEventListener("input", edited);
dialog.addEventListener("submit", submit);
dialog.addEventListener("click", (event) => {
  const tapped = event.target.closest("button");
  const { fill: field, to } = tapped?.dataset ?? {};
  if (field) {
    theForm().elements[field].value = tapped.textContent;
    edited(event);
  }
  if (!to) return;
  for (const step of all("[data-step]", dialog)) step.hidden = step.dataset.step !== to;
  shield();
});
