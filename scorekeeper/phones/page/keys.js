// The keys for cards and for numbers, and the tray of what has been tapped.

import { button, say } from "./dom.js";
import { state } from "./state.js";

const SIGNS = { "−": "minus", "+": "plus" };

const everyKey = () => state.board.keys.flatMap((key) => [key, ...key.suits]);
const keyFor = (card) => everyKey().find((key) => key.card === card) ?? { face: card, colour: "" };

export const isInPack = (card) => everyKey().some((key) => key.card === card);

function cardButton({ face, colour }, action, label) {
  return button(face, action, `${colour} ${face.length > 3 ? "word" : ""}`, label);
}

export const whichSuit = () => say(state.board.colours ? "whichColour" : "whichSuit");

const erase = (action) => button("⌫", action, "erase", say("erase"));

// A `hand` has its `cards`, and the key whose suit it is `choosing`. `edit` is given changes to it.
export function cardKeys({ cards, choosing }, edit, needsSuit = () => true) {
  const keys = choosing ? state.board.keys.find((key) => key.card === choosing)?.suits : null;
  const tap = (key) => {
    if (key.suits?.length && needsSuit(key.card)) edit({ choosing: key.card });
    else edit({ cards: [...cards, key.card], choosing: null });
  };
  return [
    ...(keys ?? state.board.keys).map((key) => cardButton(key, () => tap(key))),
    erase(() => edit({ cards: keys ? cards : cards.slice(0, -1), choosing: null })),
  ];
}

export function tray({ cards }, edit) {
  return cards.map(keyFor).map((key, place) => {
    const remove = () => edit({ cards: cards.filter((_, other) => other !== place) });
    return cardButton(key, remove, say("remove", { card: key.face }));
  });
}

// `values` has a card by itself only where its suit matters.
export function worth(cards, values) {
  const rank = (card) => state.board.keys.find((key) => key.suits.some((s) => s.card === card));
  return cards.reduce((sum, card) => sum + (values[card] ?? values[rank(card)?.card] ?? 0), 0);
}

// A stored number is replaced by the first digit, though a sign adds to it.
export function numberKeys({ digits, touched }, edit) {
  const digit = (key) => {
    const typed = ((touched ? digits : "") + key).replace(/(^|\D)0(\d)/, "$1$2");
    return button(key, () => /\d{6}/.test(typed) || edit({ digits: typed }));
  };
  const sign = (key) => {
    const typed = digits.replace(/[−+]$/, "") + key;
    return button(key, () => edit({ digits: typed }), SIGNS[key], say(SIGNS[key]));
  };
  return [
    ...[..."1234567890"].map(digit),
    ...[...(state.board.minus ? "−+" : "+")].map(sign),
    erase(() => edit({ digits: digits.slice(0, -1) })),
  ];
}

export function total(digits) {
  return (digits.replace(/−/g, "-").match(/[-+]?\d+/g) ?? []).reduce((sum, n) => sum + +n, 0);
}
