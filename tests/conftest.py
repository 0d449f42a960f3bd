import logging
import os

import pytest
from hypothesis import settings

from tests.browser import Browser
from tests.world import World

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=25)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def logged_errors(caplog):
    """A logged error fails the test, unless the test has called this to take it."""
    taken = []

    def take():
        records = caplog.get_records("setup") + caplog.get_records("call") + caplog.records
        errors = [r for r in dict.fromkeys(records) if r.levelno >= logging.ERROR and r not in taken]
        taken.extend(errors)
        return errors

    yield take
    assert [record.getMessage() for record in take()] == []


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test sees the developer's token, settings or database."""
    for name in list(os.environ):
        if name == "DISCORD_TOKEN" or name.startswith("BIGTWO"):
            monkeypatch.delenv(name)
    for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def world(tmp_path):
    async with World.running(tmp_path / "bigtwo.sqlite3") as world:
        yield world


@pytest.fixture
async def browser(world):
    async with Browser.running(world) as browser:
        yield browser
