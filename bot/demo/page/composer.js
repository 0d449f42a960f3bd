// The message box, and the list of suggestions above it.

import { byId, element } from "./dom.js";

const line = byId("line"), list = byId("suggestions"), trouble = byId("trouble");
let send, marked = -1;

export function startComposer(sender) {
  send = sender;
  line.oninput = changed;
  line.onkeydown = pressed;
  byId("slash").onclick = () => fill(line.value === "/" ? "" : "/");
  byId("timeline").addEventListener("click", () => show([]), { capture: true });
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    say(line.value);
  };
}

export function fill(text) {
  line.value = text;
  line.focus();
  line.scrollLeft = line.scrollWidth;
  changed();
}

export function suggest(forLine, suggestions) {
  if (forLine === line.value) show(suggestions);
}

export function refuse(reason, refusedLine) {
  trouble.textContent = reason;
  line.value ||= refusedLine;
}

function say(text) {
  if (text.trim()) send({ say: text });
  line.value = "";
  changed();
}

function changed() {
  trouble.textContent = "";
  marked = -1;
  if (line.value.startsWith("/")) send({ typing: line.value });
  else show([]);
}

function show(suggestions) {
  marked = -1;
  list.replaceChildren(...suggestions.map(({ label, hint, line: text, complete }) => {
    const item = element("button", { role: "option" }, element("span", {}, label), hint && element("small", {}, hint));
    item.onclick = () => (complete ? say(text) : fill(text));
    return item;
  }));
  list.scrollTop = 0;
}

function pressed(event) {
  const items = [...list.children], step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!items.length || event.isComposing) return;
  if (step) {
    marked = (Math.max(marked, step < 0 ? 0 : -1) + step + items.length) % items.length;
    items.forEach((item, place) => item.setAttribute("aria-selected", place === marked));
    items[marked].scrollIntoView({ block: "nearest" });
  } else if ((event.key === "Tab" && !event.shiftKey) || (event.key === "Enter" && marked >= 0)) {
    items[Math.max(marked, 0)].click();
  } else if (event.key === "Escape") {
    show([]);
  } else {
    return;
  }
  event.preventDefault();
}
