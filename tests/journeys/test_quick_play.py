import discord

from bot.demo.script import buttons_of, cards_in, flatten
from engine import GameController, Rank
from engine.cards import ALL_CARDS, card_codes
from tests.world import check_scores, labels, seed_where, text


def menu_id(person):
    [menu] = [component for component in flatten(person.panel.components) if "options" in component]
    return menu["custom_id"]


async def prefer(person, choice):
    await person.choose(choice, on=(await person.command("settings")).response)


async def test_a_whole_deal_in_at_most_two_interactions_a_turn(world):
    people = await world.deal(4)
    while people[0].hand:
        [mover] = [person for person in people if "Your turn" in person.sees]
        interactions, moves, biggest = len(world.answers), len(world.moves()), mover.options()[-1]
        if biggest == "Nothing beats it":
            await mover.tap("Pass")
        else:
            await mover.choose(biggest)
            assert mover.selected == [str(card) for card in cards_in(biggest.split("·")[0])]
            await mover.tap("Play")
        assert [cause for _, _, cause in world.moves()[moves:]].count("player") == 1
        assert len(world.answers) <= interactions + 2
    assert check_scores(world) == 1
    assert any(len(move.split()) == 5 for _, move, _ in world.moves())


async def test_the_menu_lists_the_legal_plays_weakest_first_and_is_new_after_clear(world):
    ann, bob, *_ = await world.deal(4)
    legal = GameController.deal(seed=world.seed).view(0).legal_plays
    assert [tuple(cards_in(title.split("·")[0])) for title in ann.options()] == [play.cards for play in legal]
    await ann.choose("3♦")
    chosen = menu_id(ann)
    await ann.tap("Clear")
    assert menu_id(ann) != chosen

    await ann.tap("3♦", "Play")
    assert bob.options() == [str(card) for card in bob.hand]


async def test_a_waiting_players_menu_stays_still(world):
    ann, bob, _, dan = await world.deal(4)
    before = menu_id(dan), dan.options()
    await ann.tap("3♦", "Play")
    await bob.tap("Pass")
    assert (menu_id(dan), dan.options()) == before


async def test_sorting_keeps_the_selection_and_is_remembered(world):
    [ann] = await world.deal(1)
    by_suit = sorted(ann.hand, key=lambda card: (card.suit, card.rank))
    await ann.tap("3♦", "By suit")
    assert (ann.hand, ann.selected) == (by_suit, ["3♦"])

    await world.simulator.restart()
    await ann.command("hand")
    assert ann.hand == by_suit
    await prefer(ann, "By rank")
    assert ann.hand == sorted(by_suit)


async def test_the_tracker_shows_the_unseen_cards_to_one_player(world):
    def tracked(person):
        lines = [line.split() for line in person.sees.splitlines()[1:5]]
        return sorted(cards_in(" ".join(rank + suit for _, suit, *ranks in lines for rank in ranks)))

    ann, bob, *_ = await world.deal(4)
    await bob.tap("More", "Show tracker")
    assert tracked(bob) == [card for card in ALL_CARDS if card not in bob.hand]
    await ann.tap("3♦", "Play")
    assert tracked(bob) == [card for card in ALL_CARDS[1:] if card not in bob.hand]
    assert "Not seen" not in ann.sees
    await bob.tap("More", "Hide tracker")
    assert "Not seen" not in bob.sees


async def test_the_host_can_turn_the_tracker_off(world):
    [ann] = await world.deal(1)
    await ann.tap("More", "Show tracker")
    await ann.leave()
    await ann.command("start")
    await ann.set_options("tracker: off")
    await ann.tap("Deal", "More")
    assert not any("tracker" in label for label in labels(ann.panel))
    assert "Not seen" not in ann.sees


async def test_a_queued_pass_lasts_for_one_trick_and_through_a_restart(world):
    ann, bob, cat, dan = await world.deal(4)
    await cat.tap("Queue pass")
    assert "Wait for this round's first play" in cat.sees
    await ann.tap("3♦", "Play")
    await cat.tap("Queue pass")
    await dan.tap("Queue pass", "Undo pass")
    assert "You'll pass until this round ends" in cat.sees
    assert "pass" not in text(world.table())
    await world.simulator.restart()

    await bob.command("play", cards=bob.hand[0].code)
    await dan.command("play", cards="pass")
    await ann.command("play", cards=ann.hand[-1].code)
    await bob.command("play", cards="pass")
    await dan.command("play", cards="pass")
    assert [cause for seat, _, cause in world.moves() if seat == 2] == ["ordered", "ordered"]
    assert cat.id not in world.pings_sent()

    await ann.command("play", cards=ann.hand[0].code)
    await bob.command("play", cards="pass")
    await cat.command("hand")
    assert "Your turn" in cat.sees


async def test_a_late_tap_queues_no_pass_for_a_turn_or_a_trick_that_it_did_not_see(world):
    ann, bob, cat, dan = await world.deal(4)
    bobs, cats = bob.aim("Queue pass"), cat.aim("Queue pass")
    await ann.tap("3♦", "Play")
    bobs()
    await world.env.settle()
    assert len(world.moves()) == 1
    for person in (bob, cat, dan):
        await person.tap("Pass")
    cats()
    await world.env.settle()
    assert "earlier turn" in cat.sees
    assert "Undo pass" not in labels(cat.panel)


async def test_pings_at_once_and_never(world):
    ann, bob = await world.lobby(2)
    await prefer(ann, "Never")
    await prefer(bob, "At once")
    await ann.tap("Deal")
    await world.wait(59)
    assert world.pings_sent() == []
    await ann.take_turn()
    await world.wait(0.2)
    assert world.pings_sent() == [bob.id]


async def test_typed_moves_are_answered_privately_with_different_refusals(world):
    def two_threes(game):
        return game.turn == 0 and sum(card.rank is Rank.THREE for card in game.dealt[0]) == 2

    ann, bob, *_ = await world.deal(4, seed=seed_where(two_threes))
    answers = {
        "@everyone": "isn't a card",
        bob.hand[0].code: "You don't hold",
        "333": "You don't hold 3 3 3",
        ann.hand[-1].code: "Your first play must include 3♦",
        "3": f"with suits:\n- 3♦\n- {ann.hand[1]}",
        "３３": f"You played 3♦ {ann.hand[1]}\nYour hand: {ann.hand[2]}",
        "pass": "It isn't your turn yet",
    }
    for typed, expected in answers.items():
        answer = (await ann.command("play", cards=typed)).response
        assert answer.ephemeral
        assert expected in text(answer)
        assert "@everyone" not in text(answer)
    assert len(world.moves()) == 1
    assert len(ann.hand) == 11


async def test_autocomplete_offers_legal_moves_to_the_player_to_move_alone(world):
    ann, bob, *_ = await world.deal(4)
    legal = GameController.deal(seed=world.seed).view(0).legal_plays
    assert [choice["value"] for choice in await ann.suggestions("")] == [
        card_codes(play.cards) for play in legal
    ]
    assert (
        await ann.suggestions("zz")
        == await bob.suggestions("")
        == await world.person("Eve").suggestions("")
        == []
    )
    await ann.command("play", cards=(await ann.suggestions("3d"))[0]["name"])

    assert (await bob.suggestions("pa"))[0]["value"] == "pass"
    rank = bob.hand[-1].rank
    assert {c["value"] for c in await bob.suggestions(str(rank))} >= {
        c.code for c in bob.hand if c.rank == rank
    }
    assert (await bob.suggestions("過"))[0]["value"] == (await bob.suggestions(""))[-1]["value"] == "pass"


async def test_the_first_suggestion_is_never_more_than_was_typed(world):
    ann, *_ = await world.deal(4)
    part = max(GameController.deal(seed=world.seed).view(0).legal_plays, key=len).cards[-1].code
    first, *completions = await ann.suggestions(part)
    assert completions
    await ann.command("play", cards=first["value"])
    assert "Your first play must include" in ann.told


async def test_taps_do_not_hold_up_a_computer(world):
    [ann] = await world.deal(1)
    await ann.tap("3♦", "Play")
    await world.wait(0.9)
    await ann.tap("Queue pass")
    await world.wait(0.2)
    assert (len(world.moves()), "Undo pass" in labels(ann.panel)) == (2, True)


async def test_a_table_in_a_thread_of_its_own(world):
    ann = world.person("Ann")
    await ann.command("start", thread=True)
    [thread] = world.channel.threads
    assert f"Ann opened a table in <#{thread.id}>" in world.notices()[0]

    ann = ann.at(thread)
    await ann.command("start", thread=True)
    assert "already has a table" in ann.told
    await ann.tap("Deal", on=world.table(thread))
    await world.finish([ann])
    assert check_scores(world) == 1
    assert world.notices() == [], "the invitation goes with the lobby"


async def test_a_thread_that_cannot_be_made_is_explained(world):
    overwrites = {world.guild.me: discord.PermissionOverwrite(create_public_threads=False)}
    ann = world.person("Ann", world.guild.create_text_channel("flat", overwrites=overwrites))
    await ann.command("start", thread=True)
    assert "**Create Public Threads**" in ann.told

    overwrites = {ann.actor: discord.PermissionOverwrite(create_public_threads=False)}
    barred = ann.at(world.guild.create_text_channel("strict", overwrites=overwrites))
    await barred.command("start", thread=True)
    assert "You can't start threads" in barred.told

    world.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    await ann.at(world.channel).command("start", thread=True)
    assert "as many open threads as Discord allows" in ann.at(world.channel).told
    assert world.endings() == []


async def test_five_of_clubs_and_five_of_spades_differ_by_emoji(world):
    fives = [card for card in ALL_CARDS if str(card) in ("5♣", "5♠")]
    [ann] = await world.deal(1, seed=seed_where(lambda game: set(fives) <= set(game.dealt[0])))
    buttons = [buttons_of(ann.panel.components)[str(card)] for card in fives]
    assert [(button["label"], button["emoji"]["name"]) for button in buttons] == [
        ("5", "clubs"),
        ("5", "spades"),
    ]


async def test_a_slow_thread_is_still_announced(world):
    async def slowly(call):
        if call.path.endswith("/threads"):
            await world.sleep(2)

    world.before_call = slowly
    ann = world.person("Ann")
    await ann.command("start", thread=True)
    await world.wait(3)
    assert "Ann opened a table" in ann.told
    assert len(world.notices()) == 1
