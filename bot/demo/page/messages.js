// Draws a message, as Discord's API describes it.

import { element } from "./dom.js";
import { markdown, time } from "./markdown.js";
import { emoji, fileUrl } from "./pictures.js";

const EPHEMERAL = 1 << 6, LOADING = 1 << 7, COMPONENTS_V2 = 1 << 15;
const BUTTON_STYLES = [, "primary", "secondary", "success", "danger", "secondary"];

export function drawMessage(message, { names, roles }) {
  const { author, flags, interaction_metadata: cause, pings_you: pinged } = message;
  const context = { names, roles, attachments: message.attachments };
  const initials = author.username.replace(/(\S)\S*\s*/g, "$1");
  return element("article", { "data-key": message.id, class: `${flags & EPHEMERAL ? "private" : ""} ${pinged ? "pinged" : ""}` },
    cause?.name && element("small", { class: "cause" }, `${cause.user.username} used /${cause.name}`),
    author.bot ? element("img", { class: "avatar", src: "icon.svg", alt: "" })
      : element("span", { class: "avatar" }, initials),
    element("div", { class: "author" },
      element("b", {}, author.username),
      author.bot && element("span", { class: "app" }, "APP"),
      time(Date.parse(message.timestamp) / 1000, "t"),
      flags & EPHEMERAL && element("span", {}, "· Only you see this")),
    element("div", { class: "stack" },
      flags & LOADING && element("p", { class: "thinking" }, `${author.username} is thinking…`),
      message.content && element("div", { class: "text" },
        author.bot ? markdown(message.content, names) : element("p", {}, message.content)),
      !(flags & COMPONENTS_V2) && message.attachments.map(({ url, content_type, description }) =>
        content_type.startsWith("image/") ? picture({ url }, description, context) : file({ url }, context)),
      drawAll(message.components, context)));
}

const COMPONENTS = {
  1: (row, context) => element("div", { class: "row" }, drawAll(row.components, context)),
  2: button,
  3: menu,
  6: roleMenu,
  9: (section, context) => element("div", { class: "section" },
    element("div", { class: "stack" }, drawAll(section.components, context)), drawAll([section.accessory], context)),
  10: (text, context) => element("div", { class: "text" }, markdown(text.content, context.names)),
  11: (thumbnail, context) => picture(thumbnail.media, thumbnail.description, context),
  12: (gallery, context) => gallery.items.map((item) => picture(item.media, item.description, context)),
  13: (component, context) => file(component.file, context),
  14: (separator) => element("hr", { class: separator.divider === false && "unseen" }),
  17: container,
};

function drawAll(components, context) {
  return (components ?? []).map((component) => COMPONENTS[component.type]?.(component, context));
}

function container({ components, accent_color: colour }, context) {
  const box = element("div", { class: "box stack" }, drawAll(components, context));
  if (colour) box.style.borderLeftColor = "#" + colour.toString(16).padStart(6, "0");
  return box;
}

export function labelOf({ emoji: icon, label }) {
  return [icon && (icon.id ? emoji(icon.name, icon.id) : icon.name), label && element("span", {}, label)];
}

function button(component) {
  const { custom_id, disabled, style, url } = component;
  const look = { class: `button ${BUTTON_STYLES[style]}` };
  if (url) return element("a", { ...look, href: url, target: "_blank", rel: "noreferrer" }, labelOf(component));
  return element("button", { ...look, "data-tap": custom_id, disabled }, labelOf(component));
}

function menu({ custom_id, disabled, options, placeholder }) {
  const chosen = options.find((option) => option.default);
  return element("button", {
    class: chosen ? "menu" : "menu empty", "aria-haspopup": "listbox", disabled,
    "data-tap": custom_id, "data-options": JSON.stringify(options),
  }, labelOf(chosen ?? { label: placeholder ?? "Make a selection" }));
}

function roleMenu(component, { roles }) {
  const chosen = component.default_values?.[0]?.id;
  const options = Object.entries(roles).map(([value, name]) => ({ value, label: `@${name}`, default: value === chosen }));
  if (chosen && component.min_values === 0) options.push({ value: "", label: "None" });
  return menu({ ...component, options });
}

function urlOf({ url }, { attachments }) {
  return fileUrl(attachments.find(({ filename }) => url === `attachment://${filename}`)?.url ?? url);
}

function picture(media, description, context) {
  return element("img", { class: "picture", src: urlOf(media, context), alt: description ?? "" });
}

function file(media, context) {
  const href = urlOf(media, context), name = decodeURIComponent(href.split("/").at(-1));
  return element("a", { class: "file", href, download: name }, `📄 ${name}`);
}
