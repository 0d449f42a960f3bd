"""Proxies, certificates, and what Discord may say to a bot that is starting."""

import socket
import ssl
import subprocess
from contextlib import asynccontextmanager

import pytest
from aiohttp import web

from tests.standin.crowd import Crowd
from tests.standin.process import until


@pytest.fixture
def unheard_port():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield str(unheard.getsockname()[1])


@asynccontextmanager
async def answering(response, certificate=None):
    """The port of a server that has one answer to everything."""

    async def answer(_request):
        return web.Response(**response)

    runner = web.ServerRunner(web.Server(answer))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=certificate).start()
    try:
        yield str(runner.addresses[0][1])
    finally:
        await runner.cleanup()


async def refusal(bigtwo, code):
    actual, output = await bigtwo.call("run")
    assert (actual, "Traceback" in output) == (code, False), output
    return output.splitlines()[-1]


async def test_calls_gateway_and_avatars_go_through_the_proxy(bigtwo, standin, unheard_port):
    """Nothing listens where Discord should be. The stand-in plays the proxy, by answering for any address."""
    bigtwo.command[-1] = unheard_port
    (bigtwo.folder / ".env").write_text(f"HTTPS_PROXY=http://ann:hunter2@127.0.0.1:{standin.port}")
    assert (await bigtwo.call("doctor"))[0] == 0
    await bigtwo.start()
    crowd = Crowd(standin, tables=1, people=2)
    await crowd.sit_down()
    await until(lambda: standin.avatar_fetches and any(r.method == "PATCH" for r in standin.requests))
    await bigtwo.stop()
    assert any("/webhooks/" in request.path for request in standin.arrivals)
    assert "hunter2" not in bigtwo.log.read_text()


async def test_a_proxy_that_is_down_or_wants_a_password(bigtwo, unheard_port):
    bigtwo.environment["https_proxy"] = f"127.0.0.1:{unheard_port}"
    assert "Can't reach the proxy" in await refusal(bigtwo, 1)
    async with answering({"status": 407}) as port:
        bigtwo.environment["https_proxy"] = f"127.0.0.1:{port}"
        assert "NAME:PASSWORD" in await refusal(bigtwo, 2)


async def test_a_certificate_that_cannot_be_verified_and_its_cure(bigtwo, tmp_path):
    file = tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-keyout", "key.pem", "-out", file], check=True, capture_output=True)  # noqa: ASYNC221
    certificate = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate.load_cert_chain(file, "key.pem")
    bigtwo.environment["STANDIN_SCHEME"] = "https"
    async with answering({"status": 401}, certificate) as bigtwo.command[-1]:
        advice = await refusal(bigtwo, 2)
        assert "Install Certificates.command" in advice
        assert "SSL_CERT_FILE" in advice
        bigtwo.environment["SSL_CERT_FILE"] = str(file)
        assert "refused the token" in await refusal(bigtwo, 2)


@pytest.mark.parametrize(("headers", "wait"), [({"Retry-After": "3600"}, "60 min"), ({}, "a while")])
async def test_a_blocked_address(bigtwo, headers, wait):
    page = {"status": 429, "text": "<html>Error 1015</html>", "content_type": "text/html", "headers": headers}
    async with answering(page) as bigtwo.command[-1]:
        assert f"blocked this machine's internet address for {wait}" in await refusal(bigtwo, 1)


async def test_it_starts_beside_an_activity_and_keeps_its_command(bigtwo, standin):
    standin.commands.append({"name": "launch", "description": "", "type": 4, "handler": 2})
    await bigtwo.start()
    assert [command["name"] for command in standin.commands] == ["bigtwo", "bigtwo-admin", "launch"]
    assert "zh-TW" in standin.commands[0]["description_localizations"]


async def test_commands_that_are_refused_for_another_reason_are_not_tried_for_ever(bigtwo, standin):
    standin.faults.append(("PUT", "/commands", 400))
    assert "waiting won't help" in await refusal(bigtwo, 2)
