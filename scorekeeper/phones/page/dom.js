// Making and mending elements, and the words that go in them.

export const byId = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

const words = JSON.parse(byId("words").textContent);
const plurals = new Intl.PluralRules(document.documentElement.lang);
const RIGHT_TO_LEFT = /[\u0590-\u08ff]+(?: [\u0590-\u08ff]+)*/g;

export function say(key, fields = {}) {
  const text = words[key];
  if (!Array.isArray(text)) return text.replace(/\{(\w+)\}/g, (_, field) => fields[field]);
  const alike = text.findIndex((_, n) => plurals.select(n) === plurals.select(fields.n));
  return text[Math.max(alike, 0)].replace(/\d+/, fields.n);
}

// A name in Hebrew or Arabic would reorder the numbers that follow it.
export function write(element, text) {
  const isolated = text.replace(/[\u2068\u2069]/g, "").replace(RIGHT_TO_LEFT, "\u2068$&\u2069");
  if (element.textContent !== isolated) element.textContent = isolated;
  return element;
}

// `contents` is text, or a list of elements.
export function make(tag, contents = "", className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  if (!Array.isArray(contents)) return write(made, contents);
  fill(made, contents);
  return made;
}

export const disabledIf = (disabled, control) => Object.assign(control, { disabled });

export function button(text, onclick, className = "", label = "") {
  const made = Object.assign(make("button", text, className), { onclick, type: "button" });
  if (label) made.setAttribute("aria-label", label);
  return made;
}

export function parse(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const line of all("[data-prose]", content)) write(line, line.textContent);
  return content;
}

// Changes only what differs, so that a tap, the focus and a scrolled sheet survive.
export function mend(old, fresh) {
  if (old.nodeName !== fresh.nodeName || !old.attributes) {
    if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
    return;
  }
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (fresh.onclick) old.onclick = fresh.onclick;
  fill(old, [...fresh.childNodes]);
}

// Anything false among those `wanted` is left out.
export function fill(parent, wanted) {
  const [old, children] = [[...parent.childNodes], wanted.filter(Boolean)];
  for (const spare of old.slice(children.length)) spare.remove();
  for (const [place, child] of children.entries()) {
    if (old[place]) mend(old[place], child);
    else parent.append(child);
  }
}

let fading;

export function toast(text) {
  write(byId("toast"), text);
  clearTimeout(fading);
  fading = setTimeout(() => write(byId("toast"), ""), 3000 + 40 * text.length);
}
