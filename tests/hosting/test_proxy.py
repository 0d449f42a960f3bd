import pytest

from bot.config import Config, proxy_address
from bot.errors import HostError


@pytest.fixture(autouse=True)
def no_exceptions(monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("NO_PROXY", "localhost")


@pytest.mark.parametrize(
    "address", ["socks5://ann:secret@host:1080", "http://ann:secret@host:port", "http://"]
)
def test_a_proxy_that_cannot_be_used_is_refused_without_its_password(address):
    with pytest.raises(HostError, match="HTTPS_PROXY can't be used") as problem:
        proxy_address(Config(HTTPS_PROXY=address))
    assert "secret" not in str(problem.value)


@pytest.mark.parametrize(
    ("exceptions", "proxy"),
    [("localhost", "http://host:3128"), ("*", None), ("localhost, .Discord.com", None)],
)
def test_no_proxy_can_leave_discord_out(monkeypatch, exceptions, proxy):
    monkeypatch.setenv("NO_PROXY", exceptions)
    assert proxy_address(Config(HTTPS_PROXY="host:3128")) == proxy
