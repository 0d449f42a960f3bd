// Making elements, and changing them in place. Text is only ever a text node, never HTML.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== null && value !== false) made.setAttribute(name, value);
  }
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

// Elements are kept wherever they can be: a button that is replaced under a finger loses the tap.
export function patch(parent, wanted) {
  const keyOf = (node) => node.dataset?.key;
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.childNodes]) if (keyOf(old) && !keys.has(keyOf(old))) old.remove();
  wanted.forEach((node, place) => {
    const old = parent.childNodes[place];
    if (!old || keyOf(old) !== keyOf(node) || old.nodeName !== node.nodeName) {
      const later = [...parent.childNodes].slice(place + 1)
        .find((each) => each.nodeName === node.nodeName && keyOf(each) === keyOf(node));
      if (!later) return void parent.insertBefore(node, old ?? null);
      while (parent.childNodes[place] !== later) parent.childNodes[place].remove();
    }
    update(parent.childNodes[place], node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, node) {
  if (old.isEqualNode(node)) return;
  if (old.nodeType === Node.TEXT_NODE) return void (old.data = node.data);
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) {
    if (name === "style") old.style.cssText = value;
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, [...node.childNodes]);
}
