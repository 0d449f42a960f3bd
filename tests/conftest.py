import gc
import logging
import os

import pytest
from hypothesis import settings

from tests.browser import Browser, Chromium
from tests.world import World

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=25)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only what `make quick` runs")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        items[:] = quick(items)


def quick(items):
    """Nothing slow, no browser and no real process; and of each file of journeys, only the first."""
    files = set()
    for item in items:
        folders = item.nodeid.split("/")
        if item.get_closest_marker("slow") or "browser" in item.fixturenames or "process" in folders:
            continue
        if "journeys" not in folders or item.path not in files:
            files.add(item.path)
            yield item


def pytest_collection_finish():
    """The modules are never garbage, and going through them at each collection would be slow."""
    gc.freeze()
    gc.set_threshold(20_000)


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


@pytest.fixture(scope="session")
def chromium():
    with Chromium.running() as chromium:
        yield chromium


@pytest.fixture
def browser(world, chromium):
    return Browser(world, chromium)
