import os
import re
from pathlib import Path

import pytest

from bot.config import Config, likely_mistakes, load_config
from bot.errors import HostError

CLEAN = "DISCORD_TOKEN=abc.DEF-1_2\nBIGTWO_COMPUTER_DELAY=2.5\n"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def nothing_of_the_developers(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith(("PROXY", "TOKEN")):
            monkeypatch.delenv(name)


def load(content):
    Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_config()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        b"DISCORD_TOKEN=abc.DEF-1_2\r\n" + "BIGTWO_COMPUTER_DELAY=2.5\r\n".encode("utf-16-le"),
        "# café\n".encode("cp1252") + CLEAN.encode(),
        "export DISCORD_TOKEN=\"abc.DEF-1_2\"\nexport BIGTWO_COMPUTER_DELAY='2.5' # slow",
        "  DISCORD_TOKEN = Bot abc.DEF-1_2  \n\n\tbigtwo_computer_delay =2.5 # slow\nBIGTWO_DATABASE=\n",
        "DISCORD_TOKEN=“Bot abc.DEF-1_2”\n$env:BIGTWO_COMPUTER_DELAY = 2.5",
        '"DISCORD_TOKEN=abc.DEF-1_2" \r\nset BIGTWO_COMPUTER_DELAY=2.5\u00a0',
        "DISCORD_TOKEN=old\n" + CLEAN + "DISCORD_TOKEN=\nOTHER_PROGRAM=1",
    ],
)
def test_env_as_people_save_it(content):
    config = load(content)
    assert (config.token.get_secret_value(), config.computer_delay) == ("abc.DEF-1_2", 2.5)
    assert config.database.name == "bigtwo.sqlite3"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_says_how_to_read_any_letter(encoding):
    assert load("\ufeffBIGTWO_DATABASE=大老二.db".encode(encoding)).database.name == "大老二.db"


@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_backslashes_and_hashes_in_a_path_are_kept(quote):
    path = r".\new\table#1 大老二.db"
    assert str(load(f"BIGTWO_DATABASE={quote}{path}{quote}").database).endswith(path)


@pytest.mark.parametrize("name", ["$DATA", "${DATA}", "%DATA%", "$env:DATA", "${data}", "$BASE/games"])
def test_a_path_may_name_another_line_or_a_variable(name, monkeypatch):
    monkeypatch.setenv("BASE", "~/mine")
    config = load(f"BIGTWO_DATABASE={name}/bot.db\nDATA=${{BASE}}/games\nBASE=loses to the environment")
    assert config.database == Path.home() / "mine/games/bot.db"


@pytest.mark.parametrize("path", ["100%/c$/bot.db", "data/bot", "./a:b.db", "bot~1.db"])
def test_an_odd_path_is_still_a_path(path):
    assert load(f"BIGTWO_DATABASE={path}").database == Path(path).absolute()


@pytest.mark.parametrize(
    ("path", "complaint"),
    [
        *[
            (address, "not an address")
            for address in (
                "sqlite:///data/bot.db",
                "sqlite+aiosqlite:///bot.db",
                "file:bot.db",
                "jdbc:sqlite:bot.db",
                "postgres://me:secret@db/bot",
                ":memory:",
                "Data Source=bot.db",
                "$URL",
            )
        ],
        ("$NOWHERE/bot.db", "NOWHERE, which isn't set"),
        ("%NOWHERE%/bot.db", "NOWHERE, which isn't set"),
        ("$BIGTWO_DATABASE/bot.db", "names itself"),
        ("${NOWHERE:-data}/bot.db", "can't be filled in"),
        ("${{volume.PATH}}/bot.db", "can't be filled in"),
        ("$(pwd)/bot.db", "can't be filled in"),
        ("URL", r"write \$URL"),
        ("~nobody-at-all/bot.db", "home folder"),
        (r"C:\bigtwo\bot.db", "Windows"),
        ("data/", "is a folder"),
    ],
)
def test_what_is_no_path_is_not_taken_for_one(path, complaint):
    with pytest.raises(HostError, match=f"BIGTWO_DATABASE in .*{complaint}") as problem:
        load(f"URL=sqlite:///bot.db\nBIGTWO_DATABASE={path}")
    assert "secret" not in str(problem.value)


@pytest.mark.parametrize("path", ["sqlite:///data/bot.db", "$DATA/bot.db"])
def test_data_that_was_kept_under_the_literal_name_is_not_left_behind(path):
    Path(path).parent.mkdir(parents=True)
    Path(path).write_text("scores")
    with pytest.raises(HostError, match=re.escape(f"kept its data in {Path(path).absolute()}")):
        load(f"DATA=data\nBIGTWO_DATABASE={path}")


def test_an_env_that_is_no_file_is_named():
    Path(".env").symlink_to("gone")
    assert "link to nothing" in likely_mistakes()[0]
    Path("gone").mkdir()
    assert "is a folder" in likely_mistakes()[0]


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("BIGTWO_COMPUTER_DELAY", "0")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    config = load(CLEAN)
    assert (config.computer_delay, config.token.get_secret_value()) == (0, "abc.DEF-1_2")
    assert "abc" not in repr(config)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("BIGTWO_COMPUTER_DELAY=1,5", r'is "1,5"\. It must be a number of seconds'),
        ("BIGTWO_COMPUTER_DELAY=-1", "from 0 to 30"),
        ("BIGTWO_COMPUTER_DELAY=nan", "from 0 to 30"),
        ("BIGTWO_LOG_LEVEL=loud", "debug, info, warning or error"),
        ("DISCORD_TOKEN=my secret words", "DISCORD_TOKEN in .* can't be right"),
        ("# token\nsecret.on.its.own", "Line 2 .* isn't NAME=value"),
        ('DISCORD_TOKEN="secret', "Line 1 .* opens a quote"),
        ("BIGTWO_DATABASE=café".encode("cp1252"), "Save the file as UTF-8"),
        (b"# mine\n" + "DISCORD_TOKEN=secret\n".encode("utf-16"), "Line 2 .* mix encodings"),
        ("# mine\n".encode("utf-16") + b"DISCORD_TOKEN=secret\n", "Line 2 .* mix encodings"),
    ],
)
def test_a_bad_setting_is_named_with_its_fix(content, complaint):
    with pytest.raises(HostError, match=complaint) as problem:
        load(content)
    assert "secret" not in str(problem.value)


def test_likely_mistakes():
    Path(".env.txt").write_text(CLEAN)
    assert "Rename it to .env" in likely_mistakes()[0]
    load("DISCORD_BOT_TOKEN=abc\nEDITOR=vi")
    assert likely_mistakes() == ["DISCORD_BOT_TOKEN is not a setting, and is ignored. Is it DISCORD_TOKEN?"]


@pytest.mark.parametrize("name", ["TOKEN", "BOT_TOKEN", "BIGTWO_TOKEN", "DISCORDTOKEN"])
def test_other_names_for_the_token(name):
    load(f"{name}=abc\nACCESS_TOKEN=for.git")
    assert likely_mistakes() == [f"{name} is not a setting, and is ignored. Is it DISCORD_TOKEN?"]


def test_another_programs_token_is_not_questioned_once_ours_is_there():
    load("TOKEN=theirs\nDISCORD_TOKEN=ours")
    assert likely_mistakes() == []


def test_the_example_explains_every_setting_and_changes_none():
    example = EXAMPLE.read_text()
    assert set(re.findall(r"^#? ?([A-Z_]+)=", example, re.MULTILINE)) == {
        field.alias for field in Config.model_fields.values()
    }
    assert load(example) == Config()
