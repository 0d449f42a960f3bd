// An open menu lives apart from its message, so the message can change without closing it.

import { byId, element } from "./dom.js";
import { labelOf } from "./messages.js";

const dialog = byId("menu");
dialog.onclick = () => dialog.close();

export function openMenu(button, choose) {
  const options = JSON.parse(button.dataset.options).map((option) => {
    const attributes = { role: "option", "aria-selected": String(Boolean(option.default)), autofocus: option.default };
    const item = element("button", attributes,
      labelOf(option), option.description && element("small", {}, option.description));
    item.onclick = () => choose(option.value);
    return item;
  });
  dialog.replaceChildren(element("div", { role: "listbox" }, options));
  dialog.showModal();

  const { left, top, bottom, width } = button.getBoundingClientRect();
  dialog.style.width = `${width}px`;
  const height = dialog.offsetHeight, fitsBelow = bottom + height + 8 < innerHeight;
  dialog.style.left = `${left}px`;
  dialog.style.top = `${fitsBelow ? bottom + 4 : Math.max(8, top - height - 4)}px`;
}
