"""The help, the rules and the settings: what they say, where they lead, and that they fit a phone."""

import re
from functools import partial
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.demo.script import buttons_of, cards_in, with_plain_suits
from bot.locales import LANGUAGES, _, speaking
from bot.render.bigtwo.rulebook import rules_pages
from bot.render.guide import admin_commands_text
from bot.tables.games import GAMES
from bot.tables.games.bigtwo import AS_IN_PRESET, BIG_TWO, PRESET, RULE_SWITCHES, decode_rules, encode_rules
from bot.ui.mentions import with_tappable_commands
from bot.ui.pages.guides import HelpPage, RulesPage, ShowHelp, help_screen, rules_screen
from bot.ui.pages.preferences import PREFERENCES, preferences_screen
from bot.ui.pages.server_settings import ChooseSetting, PickSetting, server_settings, server_settings_screen
from bot.ui.screens.parts import button, row, screen
from bot.ui.transport.calls import Channel, Content
from engine import Play
from engine.bigtwo.rules import PRESETS
from tests.browser import needs_chromium
from tests.engine.test_house_rules import any_rules
from tests.stored import FEATURES
from tests.ui.test_limits import LARGEST_ID, check
from tests.world import labels, text

MOST_PIXELS = 650
# Every paragraph that can be there, in its longer form.
WORDIEST = {
    "suits": "♣♠♥♦",
    "straights": "hong-kong",
    "flushes": "poker",
    "straight_flushes": "suit-first",
    "triples": True,
    "four_cards": "two-pair",
    "bombs": True,
    "match_kind": True,
    "lock_out": True,
    "open_with_lowest": True,
    "last_card_guard": True,
    "next_opener": "last-winner",
    "scoring": "taiwan",
}


async def read_rules(person):
    """Every page, from the one that is showing."""
    pages = [person.told]
    while not buttons_of(person.private[-1].components)["Next"].get("disabled"):
        await person.tap("Next", on=person.private[-1])
        pages.append(person.told)
    return pages


async def tap_newest(person, *names):
    for name in names:
        await person.tap(name, on=person.private[-1])


async def pick(person, name, value):
    message = person.private[-1]
    await person.actor.select(message, [name], custom_id=PickSetting().custom_id)
    if value is not None:
        control = ChooseSetting(name)
        await person.actor.select(person.private[-1], [value], custom_id=control.custom_id)


async def test_the_help_makes_every_command_tappable(world):
    ann = world.person("Ann")
    await ann.command("help")
    shown = ann.told
    for page in ("At the table", "More", "Admins"):
        await tap_newest(ann, page)
        shown += ann.told
    assert len(ann.private) == 1
    tree = world.env.bot.tree
    ids = {command.name: command.id for command in await tree.fetch_commands()}
    commands = {
        f"</{command.qualified_name}:{ids[group.name]}>"
        for group in tree.get_commands()
        for command in group.commands
        if command.name != "help"
    }
    assert set(re.findall("</.*?>", shown)) == commands
    await tap_newest(ann, "Back", "Rules")
    assert "2 is the highest" in ann.told


def test_a_command_without_an_id_stays_as_text():
    shown = with_tappable_commands(admin_commands_text(""), {"bigtwo": 7})
    assert "</bigtwo end:7>" in shown
    assert "`/bigtwo-admin settings`" in shown


async def test_how_to_play_tells_a_passer_by_the_aim_and_that_tables_rules(world):
    await world.person("Ann").command("start", rules="taiwan")
    [(table_id,)] = world.sql("SELECT id FROM tables")
    bob = world.person("Bob", world.guild.create_text_channel("other"))
    how_to_play = screen(row(button("How to play", RulesPage(about=table_id))))
    await Channel(world.env.bot, bob.channel.id, lambda parts: parts).send(Content(how_to_play), "1")
    await bob.tap("How to play", on=world.public(bob.channel)[-1])
    assert labels(world.public(bob.channel)[-1]) == ["How to play"]
    assert "Be the first to play all of your cards" in bob.told
    assert "My hand" not in labels(bob.private[-1])
    await tap_newest(bob, "Help", "Rules")
    pages = await read_rules(bob)
    assert all("Taiwan" in page for page in pages)
    book = with_plain_suits("\n".join(pages))
    assert all(words in book for words in ("♣ ♦ ♥ ♠", "holds 3♣ starts", "**bombs**", "penalty doubles"))
    assert not any(words in book for words in ("**Flush**", "**Triple**"))
    assert len(bob.private) == 1


@given(any_rules, st.sampled_from([2, 3, 4]))
def test_the_rules_agree_with_the_engine_in_plain_words(rules, seats):
    book = "\n".join(rules_pages(rules, seats))
    assert not re.search(r"\b(trick|lead|open)|<|\d{3}", book)
    examples = re.findall(r"^\*\*([\w ]+)\*\*: .*\n(.*)", book, re.MULTILINE)
    four_card_kinds = ("none", "quads", "two-pair").index(rules.four_cards)
    assert len(examples) == 6 + rules.triples + (rules.flushes != "none") + four_card_kinds
    for name, example in examples:
        higher, *lower = (Play(cards_in(cards), rules) for cards in example.split(" beats "))
        assert higher.kind == name.lower().replace(" ", "_")
        assert all(higher.beats(play) for play in lower)
    straights = rules_pages(rules, seats)[-2].replace("__**", "").replace("**__", "")
    listed = [run for line in re.findall("^- (.*)", straights, re.MULTILINE) for run in line.split(" or ")]
    assert listed == [" ".join(map(str, run.ranks)) for run in rules.runs.values()]


async def test_big_twos_rules_are_a_tap_away_during_and_after_a_duel(world):
    ann, admin = world.person("Ann"), world.person("Mo", manage_guild=True, manage_messages=True)
    await admin.command("settings", group="bigtwo-admin")
    await pick(admin, PRESET.name, "hong-kong")
    await ann.command("duel", opponent=admin.actor)
    await admin.tap("Accept", on=world.table())
    await ann.command("rules")
    assert "26 rounds" in ann.told
    await tap_newest(ann, "Rules of Big Two")
    assert "Hong Kong" in ann.told
    await tap_newest(ann, "Rules of Duel")
    duels = ann.private[-1]
    assert "26 rounds" in text(duels)
    await admin.command("end")
    await ann.tap("Rules of Big Two", on=duels)
    assert "2 is the highest" in text(next(message for message in ann.private if message.id == duels.id))


@pytest.mark.parametrize("command", ["help", "rules", "settings"])
async def test_only_a_seated_reader_has_a_way_back_to_their_cards(world, command):
    [ann], bob = await world.deal(1), world.person("Bob")
    await bob.command(command)
    assert "My hand" not in labels(bob.private[-1])
    await ann.command(command)
    page = next(message for message in ann.private if "My hand" in labels(message))
    await ann.tap("My hand", on=page)
    assert len(ann.hand) == 13


async def test_an_admin_sees_what_a_house_rule_does_and_what_the_preset_has(world):
    admin = world.person("Mo", manage_guild=True)
    await admin.command("settings", group="bigtwo-admin")
    await pick(admin, "rule_bombs", None)
    assert "As in the preset: No" in admin.told
    await pick(admin, PRESET.name, "taiwan")
    meanings = set()
    for setting in RULE_SWITCHES.values():
        await pick(admin, setting.name, AS_IN_PRESET)
        meanings.add(admin.told.partition("-# ")[2])
    assert len(meanings) == len(RULE_SWITCHES)
    await pick(admin, "rule_bombs", "False")
    assert "As in the preset: Yes" in admin.options(on=admin.private[-1])
    await pick(admin, "pictures", "off")
    await tap_newest(admin, "Back")
    assert all(line in admin.told for line in ("Pictures: **Off**", "Bombs: **No**"))


@pytest.mark.parametrize("language", LANGUAGES)
@given(any_rules, st.sampled_from([2, 3, 4]))
def test_every_page_is_within_discords_limits(language, rules, seats):
    asked = partial(RulesPage, about=LARGEST_ID)
    others = (FEATURES, "Practice", LARGEST_ID)
    with speaking(language):
        for page in get_args(HelpPage):
            ids = {"bigtwo": LARGEST_ID, "bigtwo-admin": LARGEST_ID}
            check(help_screen(ShowHelp(page, LARGEST_ID), FEATURES, ids, LARGEST_ID))
        for page in range(-1, len(rules_pages(rules, seats)) + 1):
            check(rules_screen(asked(BIG_TWO.name, page), encode_rules(rules), seats, *others))
        for game in GAMES.values():
            check(rules_screen(asked(game.name), game.server_rules(lambda s: s.default), seats, *others))
        check(preferences_screen({setting: setting.default for setting in PREFERENCES}, LARGEST_ID))
        values = {setting: setting.default for setting in server_settings(FEATURES)} | {PRESET: rules.name}
        for picked in (None, *server_settings(FEATURES)):
            check(server_settings_screen(values, FEATURES, picked))


@needs_chromium
@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_page_fits_a_phone(world, browser, language):
    with speaking(language):
        next_page, helps = _("Next"), [_("At the table"), _("More"), _("Admins")]
        duel = _("Rules of {game}").format(game=_("Duel"))
    tall, measured = {}, 0

    def reader(name):
        person = world.person(name, world.guild.create_text_channel(name), manage_guild=True)
        world.locales[person.id] = language
        return person

    async def measure(person, pages):
        nonlocal measured
        heights = await browser.heights(person, f"guides-{language}-{person.name}")
        tall.update({text(page): heights[page.id] for page in pages if heights[page.id] > MOST_PIXELS})
        measured += len(pages)

    async def opened(person, command, *taps):
        answer = await person.command(command)
        for label in taps:
            await person.tap(label, on=newest(person, answer))
        return newest(person, answer)

    def newest(person, answer):
        return next(message for message in person.private if message.id == answer.response.id)

    async def whole_book(person, **table):
        await person.command("start", **table)
        rules = decode_rules(world.simulator.bot.tables.in_channel(person.channel.id).rules)
        pages = range(len(rules_pages(rules, 4)))
        return [await opened(person, "rules", *[next_page] * page) for page in pages]

    for preset in PRESETS:
        person = reader(preset)
        await measure(person, await whole_book(person, rules=preset))

    admin, pages = reader("admin"), []
    wordiest = {RULE_SWITCHES[switch].name: str(value) for switch, value in WORDIEST.items()}
    for setting in filter(lambda setting: setting.choices, server_settings(FEATURES)):
        await admin.command("settings", group="bigtwo-admin")
        await pick(admin, setting.name, wordiest.get(setting.name, setting.choices[-1]))
        pages.append(admin.private[-1])
    await measure(admin, pages)

    for seats in (2, 3):
        person = reader(f"seats{seats}")
        await measure(person, await whole_book(person, seats=seats))

    person = reader("others")
    await person.command("start")
    pages = [await opened(person, "help", *helps[:count]) for count in range(4)]
    pages += [await opened(person, "rules", duel), await opened(person, "settings")]
    await person.command("settings", group="bigtwo-admin")
    for setting in filter(lambda setting: setting.choices, server_settings(FEATURES)):
        await pick(person, setting.name, None)
        options = [o for o in world.options(person.private[-1]) if o["value"] in setting.choices]
        longest = max(options, key=lambda o: (o["value"] != AS_IN_PRESET, len(o["label"])))
        await pick(person, setting.name, longest["value"])
    await person.command("settings", group="bigtwo-admin")
    await measure(person, [*pages, *person.private[-2:]])
    assert measured > 60
    assert tall == {}
