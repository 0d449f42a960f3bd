import json

from bot.demo.script import buttons_of, cards_in
from engine import GameController
from engine.cards import ALL_CARDS, card_codes
from tests.archive import record
from tests.world import labels, text


async def replay_of(person, title):
    history = (await person.command("history")).response
    await person.choose(title, on=history)
    return history


async def test_a_replay_steps_through_the_moves_with_all_hands_face_up(world):
    [ann] = await world.deal(1)
    await world.finish([ann])
    game, watcher = GameController.deal(seed=world.seed), world.person("Eve")

    replay = await replay_of(watcher, "Deal 1")

    assert replay.ephemeral
    assert cards_in(text(replay)) == [card for hand in game.dealt for card in hand]
    await watcher.tap("›", on=replay)
    [(_, first, _), *_] = moves = world.moves()
    assert card_codes(cards_in(text(replay).split("Ann played")[1].splitlines()[0])) == first
    assert len(cards_in(text(replay).split("🟠")[1])) == len(ALL_CARDS) - len(first.split())
    await watcher.tap("»", on=replay)
    world.replay(game)
    assert cards_in(text(replay).split("🟠")[1]) == [card for player in game.players for card in player.hand]
    assert buttons_of(replay.components)["›"]["disabled"]
    await watcher.tap("‹", on=replay)
    assert f"Step {len(moves) - 1} of {len(moves)}" in text(replay)
    assert "Review" not in labels(replay)

    await watcher.tap("Download", on=replay)
    saved = json.loads(world.files(watcher.private[-1])["deal-1.json"])
    assert [(move["seat"] - 1, move["move"], move["by"]) for move in saved["moves"]] == moves
    assert [seat["penalty"] for seat in saved["seats"]] == list(game.penalties)


async def test_a_duel_has_a_replay(world):
    ann = world.person("Ann")
    await ann.command("duel")
    await ann.command("leave")
    replay = await replay_of(ann, "Deal 1")
    assert len(cards_in(text(replay))) == 6
    await ann.tap("»", on=replay)
    assert "Step 26 of 26" in text(replay)


async def test_pages_and_ones_own_deals(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await record(world, [ann], [0])
    await record(world, [bob], *[[1]] * 9)
    history = (await ann.command("history")).response
    assert ann.options(history)[0] == "Deal 10 · Computer A wins"
    await ann.tap("Older", on=history)
    assert ann.options(history) == ["Deal 2 · Computer A wins", "Deal 1 · Ann wins"]
    assert buttons_of(history.components)["Older"]["disabled"]
    await ann.tap("Mine", on=history)
    assert ann.options(history) == ["Deal 1 · Ann wins"]


async def test_only_this_servers_finished_deals_can_be_seen(world):
    elsewhere = world.person("Bob", world.env.create_guild().create_text_channel("cards"))
    await record(world, [elsewhere], None)
    ann, _ = await world.deal(2)
    await ann.command("history")
    assert "No deal has been finished" in ann.told

    for (table_id,) in world.sql("SELECT id FROM tables"):
        for action in ("replay", "download", "review"):
            world.simulator.aim_click(ann.actor, world.table(), f"{action}:{table_id}:0:")()
            await world.wait(0)
            assert "no record of that deal" in ann.told
