import re

import pytest

from bot.demo.script import flatten
from tests.world import labels, text


async def test_private_messages_follow_the_person_and_public_ones_the_server(world):
    ann, bob, cat = world.person("Ann", manage_guild=True), world.person("Bob"), world.person("Cat")
    world.locales |= {bob.id: "zh-TW", cat.id: "fr"}
    await world.deal([ann, bob, cat])
    await cat.choose("简体中文", on=(await cat.command("settings")).response)
    assert "你的设置" in cat.told

    screen = (await ann.command("settings", "bigtwo-admin")).response
    await ann.choose("Language", on=screen)
    await ann.choose("繁體中文", on=screen)
    await world.wait(1)
    assert labels(world.table()) == ["我的手牌", "詳情", "候補"]

    await world.simulator.restart()
    for person in (ann, bob, cat):
        await person.command("hand")
    await ann.tap("3♦", "Play")
    await world.wait(31)
    assert "Bob to play" in ann.sees
    assert "輪到你了" in bob.sees
    assert "等 Bob" in cat.sees
    assert "要壓過：**3♦**" in text(world.table())
    assert f"<@{bob.id}>，輪到你了" in world.notices()[0]
    assert "排行榜" in text((await ann.command("leaderboard")).response)


@pytest.mark.parametrize("locale", ["zh-TW", "zh-CN"])
async def test_no_english_is_left_on_any_screen(world, locale):
    ann = world.person("甲", manage_guild=True)
    world.locales |= {ann.id: locale, world.guild.id: locale}
    await ann.command("start")
    await ann.tap(labels(ann.panel)[1])
    done, house_rules, details = labels(ann.panel)
    await ann.tap(house_rules)
    await ann.command("hand")
    await ann.tap(labels(ann.panel)[1])
    await ann.tap(done)
    await ann.tap(labels(ann.panel)[1], details)
    await ann.command("hand")
    await ann.tap(labels(ann.panel)[0], "3♦")
    await ann.tap(labels(ann.panel)[14], "更多")
    await world.wait(1)
    await ann.command("play", cards="?")
    for command in ("start", "rules", "help", "settings", "end", "leave", "leaderboard"):
        await ann.command(command)
    await ann.command("settings", "bigtwo-admin")
    await world.wait(1)

    components = [
        c for call in world.calls for c in flatten(call.body.get("data", call.body).get("components", []))
    ]
    parts = components + [part for c in components for part in c.get("options", []) + c.get("items", [])]
    shown = [
        part[key]
        for part in parts
        for key in ("content", "label", "placeholder", "description")
        if key in part
    ]
    assert len(shown) > 100
    assert (
        re.findall(
            "[a-z]{3,}",
            re.sub(
                r"`.*?`|<:\w+:\d+>|</.*?>|https://\S+|Discord|English|Bahasa Indonesia|[0-9a-f]{64}",
                "",
                "\n".join(shown),
            ),
        )
        == []
    )


async def test_every_command_description_is_translated(world):
    [registered] = [call.body["list"] for call in world.calls if call.path.endswith("/commands")]
    while registered:
        command = registered.pop()
        registered += command.get("options", [])
        translations = command["description_localizations"]
        assert set(translations) == {"zh-TW", "zh-CN", "id"}
        assert all(text != command["description"] and len(text) <= 100 for text in translations.values())
