// Tapping in a question for the referee. It changes nothing, so it does not use the outbox.

import { all, byId, fill, make, parse, say, write } from "./dom.js";
import { cardKeys, tray, whichSuit } from "./keys.js";
import { ask, THINKING_MS } from "./link.js";
import { mySeat, state } from "./state.js";

export function askReferee(form) {
  const hands = {};
  const step = (name) => form.querySelector(`[data-step=${name}]`);
  let kind;
  let asked = 0;

  function edit(name, changes) {
    const hand = Object.assign(hands[name], changes);
    const part = (selector) => step(name).querySelector(selector);
    const again = (more) => edit(name, more);
    fill(part(".tray"), tray(hand, again));
    fill(part(".keys"), cardKeys(hand, again));
    write(part(".prompt"), hand.choosing ? whichSuit() : say("cards", { n: hand.cards.length }));
    part(".main").disabled = Boolean(hand.choosing) || !hand.cards.length;
  }

  for (const choice of all("[data-question]", form)) {
    choice.onclick = () => {
      kind = choice.dataset.question;
      for (const part of all("[data-only]", form)) part.hidden = part.dataset.only !== kind;
      for (const name of ["on", "cards"]) {
        hands[name] = { cards: [] };
        edit(name);
      }
    };
  }
  step("cards").querySelector(".main").onclick = async () => {
    const [verdict, mine] = [byId("verdict"), ++asked];
    const question = { game: state.game, kind, cards: hands.cards.cards, on: hands.on.cards };
    verdict.replaceChildren(make("p", say("loading"), "lead"));
    const player = form.elements.player?.value;
    const { html, error } = await ask("questions", { ...question, player }, THINKING_MS);
    if (mine !== asked) return;
    verdict.replaceChildren(error ? make("p", error.message, "alarm") : parse(html));
  };
  const mine = all("option", form).find((option) => mySeat() >= 0 && option.value === state.name);
  if (mine) mine.selected = true;
}
