"""`/bigtwo-admin check`, with each fault in turn."""

import re

import pytest

from bot.locales import LANGUAGES
from tests.browser import needs_chromium
from tests.world import http_error, text

KINDS = {
    "A private answer": lambda call: call.path.endswith("/callback") and call.body["type"] == 4,
    "Editing that answer": lambda call: call.method == "PATCH" and call.path.endswith("@original"),
    "A private follow-up": lambda call: call.method == "POST" and call.path.startswith("/webhooks/"),
    "The suit emojis": lambda call: "'emoji'" in str(call.body),
    "A public post": lambda call: "nonce" in call.body and "content" not in call.body,
    "An edit with a picture": lambda call: call.is_table_edit and call.body["attachments"],
    "A ping": lambda call: "content" in call.body,
    "Deleting messages": lambda call: call.method == "DELETE" and call.path.startswith("/channels/"),
}


@pytest.fixture
async def admin(world):
    await world.wait(1)
    return world.person("Mo", manage_guild=True)


def failing(faults):
    async def fail(call):
        for kind, error in faults.items():
            if KINDS[kind](call):
                raise http_error(*error)

    return fail


async def check(admin):
    await admin.command("check", "bigtwo-admin")
    [page] = admin.private
    return text(page)


def worked(page):
    return set(re.findall("✅ (.*)", page))


def failed(page):
    return set(re.findall(r"❌ \*\*(.*)\*\*", page))


async def test_every_kind_of_call_is_made_and_only_the_results_are_left(world, admin):
    world.calls.clear()
    page = await check(admin)
    assert "Everything works here" in page
    assert worked(page) == {kind for kind, made in KINDS.items() if any(map(made, world.calls))} == set(KINDS)
    assert (world.public(), world.pings_sent()) == ([], [admin.id])


@pytest.mark.parametrize(
    ("kind", "error", "fix"),
    [
        *((kind, (503,), "Discord didn't answer") for kind in KINDS),
        *((kind, (400, 200000), "Check AutoMod") for kind in ("A public post", "A ping")),
        ("A private answer", (404, 10062), "too late"),
        ("Editing that answer", (401, 50027), "too late"),
        ("The suit emojis", (400, 50035), "Restart the bot"),
        ("A public post", (403, 50001), "**View Channel**"),
        ("An edit with a picture", (403, 50013), "**Attach Files**"),
        ("An edit with a picture", (400, 50035), "limits on uploads"),
        ("An edit with a picture", (404, 10008), "moderation bot"),
        ("Deleting messages", (403, 50001), "Delete what I left"),
    ],
)
async def test_one_failure_has_its_fix_and_hides_no_other_result(world, admin, kind, error, fix):
    world.before_call = failing({kind: error})
    page = await check(admin)
    untried = {"An edit with a picture"} if kind == "A public post" else set()
    assert (failed(page), set(re.findall("Not tried: (.*)", page))) == ({kind}, untried)
    assert worked(page) == set(KINDS) - {kind} - untried
    assert fix in page
    assert "Everything works" not in page
    assert len(world.public()) == (2 if kind == "Deleting messages" else 0)


@pytest.mark.parametrize(
    ("permission", "name", "kinds"),
    [
        ("attach_files", "Attach Files", {"An edit with a picture"}),
        ("send_messages", "Send Messages", {"A public post", "A ping"}),
        ("view_channel", "View Channel", {"A public post", "A ping"}),
    ],
)
async def test_a_missing_permission_is_named(world, admin, permission, name, kinds):
    world.set_bot_permissions(**{permission: False})
    page = await check(admin)
    assert kinds <= failed(page)
    assert page.count(f"**{name}**") == 1


async def test_emojis_that_were_never_uploaded(world, admin):
    world.env.inject_error("GET", "/applications/*/emojis", status=503)
    await world.simulator.restart()
    assert failed(await check(admin)) == {"The suit emojis"}


@pytest.mark.parametrize("kind", ["A public post", "A ping", "Deleting messages"])
async def test_a_call_that_lands_but_seems_to_fail_leaves_nothing(world, admin, kind):
    lost = []

    async def lose_one_response(call):
        if KINDS[kind](call) and not lost:
            lost.append((call.body.get("nonce"), world.public()[-1].id))
            raise http_error(502)
        if "nonce" in call.body and lost and call.body["nonce"] == lost[0][0]:
            # Discord keeps one message for a nonce. simcord would keep both.
            world.env.backend.delete_message(world.channel.id, lost[0][1])

    world.after_call = lose_one_response
    await check(admin)
    assert (len(lost), world.public()) == (1, [])


async def test_with_no_private_answer_at_all_the_results_are_public(world, admin):
    async def answered_by_another_copy(call):
        if call.path.endswith("/callback"):
            raise http_error(400, 40060)

    world.before_call = answered_by_another_copy
    await admin.actor.slash(world.channel, "bigtwo-admin check")
    [page] = map(text, world.public())
    assert "Another copy of the bot" in page
    assert worked(page) == {"A public post", "An edit with a picture", "A ping", "Deleting messages"}


@needs_chromium
@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_page_of_different_failures_fits_a_phone(world, browser, admin, language):
    world.locales[admin.id] = language
    errors = [(404, 10062), (503,), None, (400, 50035), None, (403, 50013), (400, 200000), (403, 50001)]
    world.before_call = failing({kind: error for kind, error in zip(KINDS, errors, strict=True) if error})
    assert len(failed(await check(admin))) == 6
    world.before_call = None
    height = (await browser.heights(admin, f"check-{language}"))[admin.private[-1].id]
    assert height <= 650
