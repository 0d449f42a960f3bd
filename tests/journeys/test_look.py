import io

import pytest
from PIL import Image

from bot.demo.script import buttons_of, cards_in, flatten
from bot.render.pictures.cards import suit_emoji
from engine import GameController, Suit
from engine.cards import ALL_CARDS
from tests.world import check_scores, http_error, text

BOTTOM_FACE, RIGHT_FACE = (290, 404), (640, 182)


def picture(world):
    [attachment] = world.table().attachments
    return Image.open(io.BytesIO(world.env.backend.cdn.get(attachment.url)))


def alt_text(world):
    [gallery] = [component for component in flatten(world.table().components) if "items" in component]
    return gallery["items"][0]["description"]


def uploads(world):
    return [
        call.body["name"] for call in world.calls if call.method == "POST" and call.path.endswith("/emojis")
    ]


def has_emojis(person):
    return {"emoji" in buttons_of(person.panel.components)[str(card)] for card in person.hand}


async def test_the_table_and_the_result_carry_a_picture_with_alt_text(world):
    ann, bob, _ = people = await world.deal(3)
    dealt = picture(world)
    assert (dealt.format, dealt.size) == ("JPEG", (720, 480))
    await ann.tap("3♦", "Play")
    await bob.tap("Pass")
    await world.wait(1)
    assert picture(world).tobytes() != dealt.tobytes()
    assert all(
        fact in alt_text(world)
        for fact in ("To beat: 3♦", "Ann · 12 · played", "Cat · 13 👈", "Bob · 13 · passed")
    )

    await world.finish(people)
    assert "wins" in alt_text(world)
    assert cards_in(alt_text(world)) == cards_in(await ann.details())
    assert picture(world).size == (720, 480)


async def test_the_picture_does_not_depend_on_hidden_cards(world):
    other_seed = next(seed for seed in range(world.seed + 1, 99) if GameController.deal(seed=seed).turn == 0)
    pictures = []
    for seed in (world.seed, other_seed):
        [ann] = await world.deal(1, seed=seed)
        await ann.tap("3♦", "Play")
        await world.wait(0.99)
        await ann.tap("More", "Break")
        await world.wait(2)
        pictures.append(picture(world).tobytes())
        await world.person("Mod", manage_messages=True).command("end")
        await world.wait(1)
        assert world.table().attachments == []
    assert pictures[0] == pictures[1]


async def test_avatars_are_drawn_and_a_broken_one_becomes_a_disc(world):
    file = io.BytesIO()
    Image.new("RGB", (128, 128), (255, 0, 255)).save(file, "PNG")
    people = [world.person("Ann", avatar="pink"), world.person("Bob", avatar="broken")]
    for person, name, content in zip(
        people, ("pink", "broken"), (file.getvalue(), b"no picture"), strict=True
    ):
        world.simulator.serve_file(
            f"https://cdn.discordapp.com/avatars/{person.id}/{name}.png?size=128", content
        )

    await world.deal(people)

    assert picture(world).getpixel(BOTTOM_FACE) == pytest.approx((255, 0, 255), abs=12)
    assert picture(world).getpixel((RIGHT_FACE[0] + 30, RIGHT_FACE[1] - 10)) == pytest.approx(
        (60, 192, 255), abs=16
    )


async def test_without_attach_files_the_game_goes_on_in_text(world):
    world.set_bot_permissions(attach_files=False)
    [ann] = await world.deal(1)
    await world.finish([ann])
    await ann.tap("Play again")
    await world.wait(1)
    assert check_scores(world) == 1
    assert not any(call.body.get("attachments") for call in world.calls)

    world.set_bot_permissions(attach_files=True)
    await ann.tap("Clear")
    await world.wait(1)
    assert picture(world)


async def test_a_refused_upload_is_not_tried_again(world):
    async def refuse_uploads(call):
        if call.body.get("attachments"):
            raise http_error(403, 50013)

    world.before_call = refuse_uploads
    await world.finish(await world.deal(1))
    assert "wins" in text(world.table())
    assert sum(bool(call.body.get("attachments")) for call in world.calls) == 1


async def test_emojis_are_uploaded_once(world):
    await world.simulator.restart()
    await world.wait(2 * 3600)
    assert uploads(world) == ["diamonds", "clubs", "hearts", "spades"]


def test_the_suits_have_four_colours():
    colours = [Image.open(io.BytesIO(suit_emoji(suit))).getpixel((64, 64))[:3] for suit in Suit]
    distances = [
        sum(abs(a - b) for a, b in zip(one, other, strict=True)) for one in colours for other in colours
    ]
    assert sorted(distances)[4] > 150


async def test_every_card_shows_after_an_emoji_is_deleted_and_it_comes_back(world):
    people = await world.deal(4)
    assert has_emojis(people[0]) == {True}
    [clubs] = [emoji.id for emoji in world.env.backend.application_emojis.values() if emoji.name == "clubs"]
    world.env.backend.delete_application_emoji(clubs)

    async def refuse_unknown_emoji(call):  # As Discord does, and simcord doesn't.
        if str(clubs) in str(call.body):
            raise http_error(400, 50035)

    world.before_call = refuse_unknown_emoji
    for person in people:
        await person.command("hand")
        assert has_emojis(person) == {False}
        assert all(
            b["label"].endswith("\ufe0e")
            for name, b in buttons_of(person.panel.components).items()
            if name[-1] in "♦♣♥♠"
        )
    assert sorted(card for person in people for card in person.hand) == list(ALL_CARDS)

    await people[0].tap("More", "Break")
    await world.wait(301)
    await people[0].tap("Clear")
    assert has_emojis(people[0]) == {True}
    assert uploads(world)[4:] == ["clubs"]


async def test_the_bot_starts_and_plays_when_emojis_cannot_be_had(world):
    world.env.inject_error("GET", "/applications/*/emojis", status=500, times=None)
    await world.simulator.restart()
    [ann] = await world.deal(1)
    assert (len(ann.hand), has_emojis(ann)) == (13, {False})
