import csv
import json
from io import BytesIO, StringIO

import pytest
from PIL import Image

from bot.demo.script import buttons_of, cards_in, flatten
from bot.features.history.downloads import Download
from bot.features.history.listing import DEALS_A_PAGE, Replay
from bot.features.review.feature import Review
from bot.hosting.records import export_deals
from bot.render.bigtwo import past_pictures
from engine import Card, GameController
from engine.cards import ALL_CARDS, card_codes
from engine.duel import Duel
from tests.archive import record
from tests.world import http_error, labels, text


def alt_text(message):
    return "".join(
        item["description"] for part in flatten(message.components) for item in part.get("items", [])
    )


async def replay_of(person, title):
    history = (await person.command("history")).response
    await person.choose(title, on=history)
    return history


async def test_a_replay_steps_through_the_moves_with_all_hands_face_up(world):
    [ann] = await world.deal(1)
    await world.skip_to_result([ann])
    game, watcher = GameController.deal(seed=world.seed), world.person("Eve")

    replay = await replay_of(watcher, "Deal 1")

    assert replay.ephemeral
    assert cards_in(alt_text(replay)) == [card for hand in game.dealt for card in hand]
    first_picture = world.files(replay)["table.jpg"]
    assert Image.open(BytesIO(first_picture)).width == 720
    await watcher.tap("›", on=replay)
    assert world.files(replay)["table.jpg"] != first_picture
    [(_, first, _), *_] = moves = world.moves()
    assert card_codes(cards_in(text(replay).split("Ann")[1])) == first
    assert set(cards_in(alt_text(replay))) == set(ALL_CARDS)
    await watcher.tap("»", on=replay)
    world.replay(game)
    left = {card for player in game.players for card in player.hand}
    assert set(cards_in(alt_text(replay))) == left | set(game.history[-1].play.cards)
    [(table_id,)] = world.sql("SELECT table_id FROM deals")
    assert buttons_of(replay.components)["Details"]["custom_id"] == f"ShowDetails:{table_id}:0"
    assert buttons_of(replay.components)["›"]["disabled"]
    await watcher.tap("‹", on=replay)
    assert f"Step {len(moves) - 1} of {len(moves)}" in text(replay)
    assert "Review" not in labels(replay)

    await watcher.tap("Download", on=replay)
    saved = json.loads(world.files(watcher.private[-1])["deal-1.json"])
    assert [(move["seat"] - 1, move["move"], move["by"]) for move in saved["moves"]] == moves
    assert [seat["penalty"] for seat in saved["seats"]] == list(game.penalties)


@pytest.mark.parametrize("trouble", ["no permission", "refused", "our bug"])
async def test_a_replay_without_its_picture_has_every_card_in_text(
    world, trouble, monkeypatch, logged_errors
):
    async def refuse_uploads(call):
        if call.body.get("attachments"):
            raise http_error(400, 50035)

    ann = world.person("Ann")
    await record(world, [ann], None)
    if trouble == "no permission":
        world.set_bot_permissions(attach_files=False)
    elif trouble == "refused":
        world.before_call = refuse_uploads
    else:
        monkeypatch.setattr(past_pictures, "jpeg", None)

    replay = await replay_of(ann, "Deal 1")

    assert (sorted(cards_in(text(replay))), alt_text(replay)) == (sorted(ALL_CARDS), "")
    assert len(logged_errors()) == (trouble == "our bug")


@pytest.mark.parametrize("laid_open", [False, True])
async def test_a_duels_replay_record_and_export(world, laid_open, tmp_path):
    ann = world.person("Ann", manage_guild=True)
    await ann.command("duel", open=laid_open)
    await ann.leave()
    duel = Duel.deal(world.seed)
    for seat, move, _ in world.moves():
        duel.choose(seat, Card.parse(move))
    await record(world, [ann], [3])

    history = (await ann.command("history")).response
    assert text(history).count("unranked") == laid_open
    replay = await replay_of(ann, "Deal 1")
    assert (len(cards_in(alt_text(replay))), "unranked" in text(replay)) == (6, laid_open)
    await ann.tap("»", on=replay)
    assert "Step 26 of 26" in text(replay)
    assert f"🏆 **{['Ann', 'Computer A'][duel.winner]} wins**" in text(replay)

    await ann.tap("Download", on=replay)
    files = world.files(ann.private[-1])
    assert len(cards_in(files["duel-1.txt"].decode("utf-8-sig"))) > 3 * len(ALL_CARDS)
    assert tuple(seat["score"] for seat in json.loads(files["deal-1.json"])["seats"]) == duel.scores
    exported = world.files((await ann.command("export", "bigtwo-admin")).response)["deals.csv"]
    sheet = csv.DictReader(StringIO(exported.decode("utf-8-sig")))
    assert [row["score"] for row in sheet] == [*map(str, duel.scores), "", "", "", ""]
    export_deals(world.path, tmp_path, None)
    assert (tmp_path / "deals.csv").read_bytes() == exported


async def test_pages_and_ones_own_deals(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await record(world, [ann], [0])
    await record(world, [bob], *[[1]] * DEALS_A_PAGE)
    history = (await ann.command("history")).response
    assert ann.options(history)[0] == f"Deal {DEALS_A_PAGE + 1} · Computer A wins"
    await ann.tap("Older", on=history)
    assert ann.options(history) == ["Deal 1 · Ann wins"]
    assert buttons_of(history.components)["Older"]["disabled"]
    await ann.tap("Newer", "Mine", on=history)
    assert ann.options(history) == ["Deal 1 · Ann wins"]


async def test_back_returns_to_where_you_were(world):
    ann = world.person("Ann")
    await record(world, [ann], *[None] * (DEALS_A_PAGE + 1))
    await record(world, [world.person("Bob")], [1])
    history = (await ann.command("history")).response
    await ann.tap("Mine", "Older", on=history)
    before = text(history)

    await ann.choose("Deal 1", on=history)
    await ann.tap("›", "»", "Back", on=history)
    assert text(history) == before


async def test_winners_with_like_names_are_told_apart(world):
    for name in ("Harbour Tigers Ann", "Harbour Tigers Bob", "Computer A"):
        await record(world, [person := world.person(name)], [0])
    await record(world, [person], [1])
    history = (await person.command("history")).response
    assert len({label.split(" · ")[1] for label in person.options(history)}) == 4


async def test_only_this_servers_finished_deals_can_be_seen(world):
    elsewhere = world.person("Bob", world.env.create_guild().create_text_channel("cards"))
    await record(world, [elsewhere], None)
    ann, _ = await world.deal(2)
    await ann.command("history")
    assert "No deal has been finished" in ann.told

    for (table_id,) in world.sql("SELECT id FROM tables"):
        for action in (Replay, Download, Review):
            world.simulator.aim_click(ann.actor, world.table(), action(table_id).custom_id)()
            await world.wait(0)
            assert "no record of that deal" in ann.told
