// Keeps the page in step with the simulated server, and sends it what the guest does.

import { fill, refuse, startComposer, suggest } from "./composer.js";
import { byId, element, patch } from "./dom.js";
import { refreshTimes } from "./markdown.js";
import { openMenu } from "./menu.js";
import { drawMessage } from "./messages.js";
import { loadPictures } from "./pictures.js";

const timeline = byId("timeline"), messages = byId("messages");
const socket = new WebSocket(`ws://${location.host}/socket?guest=${sessionStorage.guest ?? ""}`);
const opened = new Promise((done) => { socket.onopen = done; });
let you, view, channelId = sessionStorage.channel, newestId = 0n, drawings = 0, following = true;

async function send(action) {
  await opened;
  socket.send(JSON.stringify({ ...action, channel: channelId }));
}

socket.onmessage = ({ data }) => {
  const news = JSON.parse(data);
  if (news.you) {
    you = news.you;
    sessionStorage.guest = you.number;
    byId("you").textContent = `You are ${you.name}`;
    document.title = `${you.name} · Big Two demo`;
  }
  if (news.view) {
    view = news.view;
    draw();
  }
  if (news.suggestions) suggest(news.line, news.suggestions);
  if (news.refusal) refuse(news.refusal, news.line);
};

socket.onclose = () => {
  refuse("The demo has stopped. Start it again, and open the address that it prints.", "");
  timeline.classList.add("stopped");
  byId("composer").inert = true;
};

async function draw() {
  const drawing = ++drawings;
  const channel = view.channels.find(({ id }) => id === channelId) ?? view.channels[0];
  const names = { ...view.names, ...view.roles, ...Object.fromEntries(view.channels.map(({ id, name }) => [id, name])) };
  const drawn = channel.messages.map((message) => drawMessage(message, { names, roles: view.roles }));
  sessionStorage.channel = channelId = channel.id;
  await loadPictures(drawn);
  if (drawing !== drawings) return;

  const wasAtBottom = isAtBottom();
  const lastId = BigInt(channel.messages.at(-1)?.id ?? 0);
  sessionStorage[`read ${channel.id}`] = lastId;
  patch(byId("channels"), view.channels.map(drawTab));
  patch(byId("pinged"), view.channels.filter(unseenPings).slice(-1).map(drawPing));
  patch(messages, drawn);
  if (lastId > newestId) {
    newestId = lastId;
    showNewest();
  } else if (wasAtBottom) {
    timeline.scrollTop = timeline.scrollHeight;
  }
}

function unseenPings({ id, messages: all }) {
  const read = BigInt(sessionStorage[`read ${id}`] ?? 0);
  return all.filter((message) => message.pings_you && BigInt(message.id) > read).length;
}

// Like a phone's notification.
function drawPing({ id, name }) {
  return element("button", { "data-channel": id }, `You were pinged in #${name} ›`);
}

function drawTab(channel) {
  const { id, name } = channel, pings = unseenPings(channel);
  return element("button", { "data-channel": id, "aria-current": String(id === channelId) },
    pings && element("span", { class: "pings" }, `@${pings}`), `# ${name}`);
}

function isAtBottom() {
  return timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 24;
}

// One that is taller than the screen is shown from its start.
function showNewest() {
  timeline.scrollTop = Math.min(timeline.scrollHeight, messages.lastChild.offsetTop);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { tap, options, command, channel, message: linked } = button?.dataset ?? {};
  if (tap) {
    const message = button.closest("article").dataset.key;
    if (options) openMenu(button, (choice) => send({ tap, message, choice }));
    else send({ tap, message });
  } else if (command) {
    fill(`${command} `);
  } else if (channel) {
    [channelId, newestId] = [channel, 0n];
    draw().then(() => messages.querySelector(`[data-key="${linked}"]`)?.scrollIntoView());
  }
});

// A phone's keyboard, or a turn of the phone, must not hide the newest message.
timeline.onscroll = () => { following = isAtBottom(); };
new ResizeObserver(() => following && timeline.scrollTo(0, timeline.scrollHeight)).observe(timeline);

startComposer(send);
setInterval(refreshTimes, 250);
