import pytest

from tests.standin.process import Bigtwo
from tests.standin.server import StandIn


@pytest.fixture
async def standin():
    async with StandIn.running() as standin:
        yield standin


@pytest.fixture
async def bigtwo(standin, tmp_path):
    bigtwo = Bigtwo(standin, tmp_path)
    bigtwo.environment["STANDIN_NEVER_BEHIND"] = "1"
    yield bigtwo
    await bigtwo.stop(kill=True)
    assert not bigtwo.log.exists() or bigtwo.complaints() == []
