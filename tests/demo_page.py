"""A tab of the demo's page, used as a person would: only what is really on the screen can be tapped."""

import re

from playwright.async_api import TimeoutError as PageTimeout

from bot.demo.script import taps_for_turn

_CARD = r"\w+[♦♣♥♠]"
_MILLISECONDS_TO_READ = 800
_TEXT = """function text(node) {
    const suit = {diamonds: "♦", clubs: "♣", hearts: "♥", spades: "♠"}[node.alt];
    return suit ?? (node.data ?? [...node.childNodes].map(text).join("")).replaceAll("\\ufe0e", "");
}
const label = button => text(button).replace(/^([♦♣♥♠])(.+)/, "$2$1");"""
# The middle of the last such control, if it is wholly in the viewport with nothing over it.
_FIND = f"""wanted => {{ {_TEXT}
    const all = [...document.querySelectorAll("button:enabled")].filter(b => b.checkVisibility()).reverse();
    const button = all.find(b => label(b) === wanted) ?? all.find(b => label(b).startsWith(wanted));
    if (!button) return null;
    const {{left, right, top, bottom}} = button.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight
        && button.contains(document.elementFromPoint(x, y)) && [x, y];
}}"""
_PANEL = f"""() => {{ {_TEXT}
    const panel = [...document.querySelectorAll("article.private")].at(-1);
    return [...panel?.querySelectorAll(".text > *, .button") ?? []].map(part => part.matches(".button")
        ? {{type: 2, label: label(part), chosen: part.matches(".primary")}}
        : {{type: 10, content: (part.matches("h2") ? "## " : "") + text(part)}});
}}"""
_CHOSEN = f"""count => ({_PANEL})().filter(p => p.chosen && /^\\w+[♦♣♥♠]$/.test(p.label)).length === count"""
_WATCH_PICTURES = """window.brokenPictures = [];
addEventListener("error", event => brokenPictures.push(event.target.src), true)"""


class Tab:
    def __init__(self, page):
        self.page, self.errors, self._after_a_button = page, [], False
        self.newest = page.locator("article").last
        page.on("pageerror", lambda error: self.errors.append(error))

    @classmethod
    async def open(cls, context, url):
        tab = cls(await context.new_page())
        await tab.page.add_init_script(_WATCH_PICTURES)
        await tab.page.goto(url)
        await tab.newest.wait_for()
        return tab

    async def place_of(self, label):
        try:
            return await (await self.page.wait_for_function(_FIND, arg=label, polling=20)).json_value()
        except PageTimeout:
            shown = await self.page.inner_text("#messages")
            raise AssertionError(f"{label} is not on the screen. The channel ends:\n{shown[-800:]}") from None

    async def tap(self, label):
        """Sooner after the last button, the bot would take it for a double tap."""
        is_a_card = re.fullmatch(_CARD, label)
        if self._after_a_button and not is_a_card:
            await self.place_of(label)
            await self.page.wait_for_timeout(_MILLISECONDS_TO_READ)
        self._after_a_button = not is_a_card
        await self.page.mouse.click(*await self.place_of(label))

    async def enter(self, line):
        await self.page.fill("#line", line)
        await self.page.keyboard.press("Enter")

    async def panel(self):
        return await self.page.evaluate(_PANEL)

    async def has_chosen(self, count):
        await self.page.wait_for_function(_CHOSEN, arg=count, polling=20)

    async def offers(self, label):
        return any(part.get("label") == label for part in await self.panel())

    async def cards(self):
        labels = [part.get("label", "") for part in await self.panel()]
        return [label for label in labels if re.fullmatch(_CARD, label)]

    async def move_if_due(self):
        taps = taps_for_turn(await self.panel())
        if not taps:
            return
        *cards, last = taps
        if "Clear" in cards:
            await self.tap(cards.pop(0))
            await self.has_chosen(0)
        for count, card in enumerate(cards, 1):
            await self.tap(card)
            await self.has_chosen(count)
        turn = await self.page.locator("[data-tap^='PassTurn:']").last.get_attribute("data-tap")
        await self.tap(last)
        await (
            self.page.locator("article.private")
            .last.locator(f"[data-tap='{turn}']")
            .wait_for(state="detached")
        )
