// Pictures are loaded before their message is drawn, so nothing flashes or moves when they arrive.

import { element } from "./dom.js";

const loaded = new Map();
const MOST_KEPT = 200;

export const fileUrl = (url) => "/files" + new URL(url).pathname;

export function emoji(name, id) {
  return element("img", { class: "emoji", src: `/files/emojis/${id}.png`, alt: name });
}

export async function loadPictures(nodes) {
  const images = nodes.flatMap((node) => [...node.querySelectorAll("img")]);
  await Promise.all(images.map(async (image) => {
    const { naturalWidth, naturalHeight } = await load(image.src);
    Object.assign(image, { width: naturalWidth, height: naturalHeight, draggable: false });
  }));
}

function load(src) {
  const loading = loaded.get(src) ?? new Promise((done) => {
    const image = new Image();
    image.onload = image.onerror = () => done(image);
    image.src = src;
  });
  loaded.delete(src);
  loaded.set(src, loading);
  if (loaded.size > MOST_KEPT) loaded.delete(loaded.keys().next().value);
  return loading;
}
