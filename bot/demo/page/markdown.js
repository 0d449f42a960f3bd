// Discord's markdown. `names` has the names of people and channels, by id.

import { element } from "./dom.js";
import { emoji } from "./pictures.js";

const styled = (tag) => ([, text], names) => element(tag, {}, inline(text, names));
const mention = (attributes, text) => element("button", { class: "mention", ...attributes }, text);

// A link to a message stays in the demo: the real Discord has no such message.
function link(href, text) {
  const [, channel, message] = href.match(/^https:\/\/discord\.com\/channels\/\d+\/(\d+)(?:\/(\d+))?/) ?? [];
  if (channel) return mention({ "data-channel": channel, "data-message": message }, text);
  return element("a", { href, target: "_blank", rel: "noreferrer" }, text);
}

const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, ([, escaped]) => escaped],
  [/(``?)(.+?)\1/y, ([, , code]) => element("code", {}, code)],
  [/<a?:(\w+):(\d+)>/y, ([, name, id]) => emoji(name, id)],
  [/<t:(-?\d{1,12})(?::(\w))?>/y, ([, seconds, style]) => time(Number(seconds), style)],
  [/<@[!&]?(\d+)>/y, ([, id], names) => element("span", { class: "mention" }, `@${names[id] ?? "unknown"}`)],
  [/<#(\d+)>/y, ([, id], names) => mention({ "data-channel": id }, `#${names[id] ?? "unknown"}`)],
  [/<(\/[\w -]+):\d+>/y, ([, command]) => mention({ "data-command": command }, command)],
  [/\[([^\]]+)\]\(<?(https?:\/\/[^\s>)]+)>?\)/y, ([, text, href], names) => link(href, inline(text, names))],
  [/<(https?:\/\/[^\s>]+)>/y, ([, href]) => link(href, href)],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/y, styled("strong")],
  [/__((?:\\.|[^\\])+?)__/y, styled("u")],
  [/~~((?:\\.|[^\\])+?)~~/y, styled("s")],
  [/\*(?=\S)((?:\\.|[^\\*])+)\*/y, styled("em")],
  [/\b_((?:\\.|[^\\_])+)_\b/y, styled("em")],
];

const LINES = [
  [/^### /, "h3"], [/^## /, "h2"], [/^# /, "h1"], [/^-# /, "small"], [/^> /, "blockquote"], [/^[-*] /, "li"],
  [/^/, "p"],
];

export function markdown(text, names) {
  return text.split(/\n?```(?:\w*\n)?([^]*?)```\n?/).flatMap((part, place) => {
    if (place % 2) return element("pre", {}, part);
    return part ? part.split("\n").map((each) => line(each, names)) : [];
  });
}

function line(text, names) {
  const [mark, tag] = LINES.find(([mark]) => mark.test(text));
  return element(tag, {}, inline(text.replace(mark, ""), names));
}

function inline(text, names) {
  const parts = [];
  for (let at = 0; at < text.length;) {
    let part = text[at], length = 1;
    for (const [pattern, draw] of INLINE) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (match) {
        [part, length] = [draw(match, names), match[0].length];
        break;
      }
    }
    if (typeof part === "string" && typeof parts.at(-1) === "string") parts.push(parts.pop() + part);
    else parts.push(part);
    at += length;
  }
  return parts;
}

const UNITS = [["year", 31536000], ["month", 2592000], ["day", 86400], ["hour", 3600], ["minute", 60]];
const TIME_STYLES = {
  t: { timeStyle: "short" }, T: { timeStyle: "medium" }, d: { dateStyle: "short" }, D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" }, F: { dateStyle: "full", timeStyle: "short" },
};
const relative = new Intl.RelativeTimeFormat("en");

export function time(seconds, style) {
  if (style === "R") return element("time", { "data-seconds": seconds }, fromNow(seconds));
  return element("time", {}, new Date(seconds * 1000).toLocaleString([], TIME_STYLES[style] ?? TIME_STYLES.f));
}

function fromNow(seconds) {
  const left = seconds - Date.now() / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(left) >= size) ?? ["second", 1];
  return relative.format(Math.round(left / size), unit);
}

export function refreshTimes() {
  for (const each of document.querySelectorAll("time[data-seconds]")) {
    each.firstChild.data = fromNow(each.dataset.seconds);
  }
}
