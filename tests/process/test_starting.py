"""What a host sees when the real process can't start, or has no token yet."""

import os
import socket
import sqlite3
import sys
from contextlib import closing, suppress

import pytest

from tests.standin.process import until
from tests.standin.server import TOKEN


async def refusal(bigtwo, code, *arguments):
    actual, output = await bigtwo.call(*arguments or ["run"])
    assert actual == code
    assert "Traceback" not in output
    assert len(output.splitlines()) <= 2
    return output


async def test_no_token_and_no_terminal(bigtwo):
    del bigtwo.environment["DISCORD_TOKEN"]
    output = await refusal(bigtwo, 2)
    assert "DISCORD_TOKEN" in output
    assert "bigtwo demo" in output
    assert not bigtwo.database.exists()


async def test_the_token_under_another_name(bigtwo):
    del bigtwo.environment["DISCORD_TOKEN"]
    (bigtwo.folder / ".env").write_text(f"TOKEN={TOKEN}")
    output = await refusal(bigtwo, 2)
    assert "TOKEN is not a setting, and is ignored. Is it DISCORD_TOKEN?" in output
    assert TOKEN not in output


async def test_a_wrong_token(bigtwo):
    bigtwo.environment["DISCORD_TOKEN"] = "not.the.one"
    output = await refusal(bigtwo, 2)
    assert "Reset Token" in output
    assert "not.the.one" not in output


async def test_no_network(bigtwo):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        bigtwo.command[-1] = str(unheard.getsockname()[1])
        assert "internet connection" in await refusal(bigtwo, 1)


async def test_a_bad_setting(bigtwo):
    bigtwo.environment["BIGTWO_COMPUTER_DELAY"] = "slow"
    assert 'BIGTWO_COMPUTER_DELAY in the environment is "slow"' in await refusal(bigtwo, 2)


async def test_a_database_from_a_newer_release(bigtwo):
    bigtwo.database.parent.mkdir()
    with closing(sqlite3.connect(bigtwo.database)) as connection:
        connection.execute("PRAGMA user_version = 999")
    assert "newer bigtwo" in await refusal(bigtwo, 2)


@pytest.mark.parametrize("public", [False, True])
async def test_an_invite_that_a_friend_cannot_use_says_so(bigtwo, standin, public):
    standin.public_bot = public
    await bigtwo.start()
    await bigtwo.stop()
    for output in (bigtwo.log.read_text(), (await bigtwo.call("doctor"))[1]):
        assert ("turn on Public Bot" in output) is not public


async def test_an_env_that_docker_made_a_folder(bigtwo):
    (bigtwo.folder / ".env").mkdir()
    del bigtwo.environment["DISCORD_TOKEN"]
    for command in ("run", "doctor"):
        assert ".env is a folder" in (await bigtwo.call(command))[1]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always Unicode")
async def test_a_path_that_the_locale_cannot_spell(bigtwo):
    (bigtwo.folder / ".env").write_text("BIGTWO_DATABASE=大老二.db", encoding="utf-8")
    bigtwo.environment |= {"BIGTWO_DATABASE": "", "LC_ALL": "C", "PYTHONUTF8": "0"}
    assert "Set LC_ALL" in await refusal(bigtwo, 2)


async def test_doctor(bigtwo, standin):
    standin.public_bot = True
    bigtwo.environment["BIGTWO_DATABSE"] = "typo"
    code, output = await bigtwo.call("doctor")
    assert code == 0
    assert "Card Room" in output
    assert "warning Strangers can invite" in output
    assert "Is it BIGTWO_DATABASE?" in output
    assert not bigtwo.database.parent.exists()

    bigtwo.environment["DISCORD_TOKEN"] = "wrong"
    bigtwo.database.parent.mkdir()
    bigtwo.database.write_text("a shopping list, " * 20)
    code, output = await bigtwo.call("doctor")
    token_fault, database_fault = [line for line in output.splitlines() if line.startswith("FAULT")]
    assert code == 1
    assert "Reset Token" in token_fault
    assert "bigtwo restore" in database_fault


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pseudo-terminal, and Linux's data folder")
async def test_the_token_is_asked_for_checked_and_saved_privately(bigtwo, standin):
    del bigtwo.environment["DISCORD_TOKEN"]
    keyboard, terminal = os.openpty()
    os.set_blocking(keyboard, False)
    screen = bytearray()

    def shown(phrase, times=1):
        with suppress(BlockingIOError):
            screen.extend(os.read(keyboard, 4096))
        return screen.count(phrase) >= times

    bigtwo.process = await bigtwo.spawn("run", stdin=terminal, stdout=terminal, start_new_session=True)
    for attempt, pasted in enumerate(["the-client-secret", f' "Bot {TOKEN}" '], start=1):
        await until(lambda attempt=attempt: shown(b"Paste the token", attempt))
        os.write(keyboard, f"{pasted}\n".encode())
    await until(lambda: shown(b"Invite the bot"))
    await until(standin.ready.is_set)
    await bigtwo.stop()
    os.close(keyboard)
    os.close(terminal)

    assert b"discord.com/developers" in screen
    assert b"isn't a token that Discord knows" in screen
    assert TOKEN.encode() not in screen
    saved = bigtwo.folder / "home" / "bigtwo" / "token"
    assert (saved.read_text(), saved.stat().st_mode & 0o777) == (TOKEN, 0o600)
    await bigtwo.start()  # With no terminal, so on the saved token.
