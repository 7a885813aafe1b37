// Choosing who is playing, in what order, and which game.

import { all, button, byId, disabledIf, fill, make, parse, say } from "./dom.js";
import { ask } from "./link.js";
import { shield } from "./screens.js";

export function chooseGame(form) {
  let players = form.request.players;
  const [newcomer, search] = [byId("newcomer"), byId("search")];
  const next = form.querySelector("[data-to=what]");
  const has = (name) => players.some((each) => each.toLowerCase() === name.toLowerCase());

  function row(player, place) {
    const others = players.filter((each) => each !== player);
    const earlier = [...others.slice(0, place - 1), player, ...others.slice(place - 1)];
    const up = button("↑", () => seat(earlier), "", say("earlier", { player }));
    const away = button("×", () => seat(others), "", say("unseat", { player }));
    return make("li", [make("bdi", player), disabledIf(!place, up), away]);
  }

  function seat(names) {
    players = names;
    form.request.players = players;
    const full = players.length >= form.dataset.most;
    fill(byId("seated"), players.map(row));
    for (const known of all("#known button")) known.disabled = full || has(known.textContent);
    byId("add").disabled = full;
    next.disabled = players.length + Boolean(newcomer.value.trim()) < 2;
  }

  // A name that was typed and never added is meant too.
  function addTyped() {
    const name = newcomer.value.trim();
    newcomer.value = "";
    seat(name && !has(name) ? [...players, name] : players);
  }

  for (const known of all("#known button")) {
    known.onclick = () => {
      seat([...players, known.textContent]);
      shield();
    };
  }
  byId("add").onclick = () => {
    addTyped();
    newcomer.focus();
  };
  next.onclick = addTyped;
  newcomer.oninput = () => seat(players);
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || ![newcomer, search].includes(event.target)) return;
    event.preventDefault();
    if (event.target === newcomer) addTyped();
  };
  search.oninput = async () => {
    const wanted = search.value;
    const { html } = await ask(`panels/games?${new URLSearchParams({ search: wanted })}`);
    if (!html || wanted !== search.value || !form.isConnected) return;
    byId("games").replaceChildren(parse(html));
    form.querySelector("[type=submit]").disabled = !form.elements.rules;
  };
  seat(players);
}
