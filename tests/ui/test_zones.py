from datetime import datetime, timedelta
from importlib import resources

import pytest

from bot.locales import LANGUAGES, speaking
from bot.render.zones import clocks_of, zone_label, zones_like, zones_meant

READ = {
    "UTC+8": ["GMT+8", "utc +08:00", "+8", "+0800", "ＧＭＴ＋８", "(GMT+8)"],
    "UTC-5": ["GMT-5", "UTC−5", "utc – 5"],
    "UTC+5:30": ["GMT+5:30", "UTC+5.5", "+530", "utc+5.30"],
    "UTC": ["utc", "GMT+0", "Etc/GMT-0"],
    "Asia/Taipei": ["Taiwan", "台北", "臺灣", "台湾时间", "taipei time", "Asia/Taipei"],
    "Asia/Shanghai": ["China", "Beijing", "北京时间", "China Standard Time"],
    "Asia/Jakarta": ["WIB", "Surabaya"],
    "America/New_York": ["EST", "edt", "Eastern Time", "new-york", "紐約"],
    "America/Sao_Paulo": ["São Paulo"],
    "Europe/Berlin": ["Germany"],
}


@pytest.mark.parametrize("zone", READ)
def test_a_zone_is_read_as_people_mean_it(zone):
    assert {typed: zones_meant(typed) for typed in READ[zone]} == {typed: [zone] for typed in READ[zone]}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("CST", {"Asia/Taipei", "America/Chicago"}),
        ("PST", {"Asia/Manila", "America/Los_Angeles"}),
        ("Etc/GMT+8", {"UTC+8", "UTC-8"}),
        ("8", {"UTC+8", "UTC-8"}),
        ("印尼", {"Asia/Jakarta", "Asia/Makassar", "Asia/Jayapura"}),
        ("United States", {"America/New_York", "America/Los_Angeles"}),
        ("美國", {"America/New_York", "America/Los_Angeles"}),
        ("加拿大", {"America/Toronto", "America/Vancouver"}),
        ("Georgia", {"Asia/Tbilisi", "America/New_York"}),
        ("Taipie", {"Asia/Taipei"}),
        ("台北市", {"Asia/Taipei"}),
        ("(GMT+08:00) Taipei", {"Asia/Taipei"}),
    ],
)
def test_what_is_in_doubt_gets_a_short_list(typed, offered):
    assert len(zones_meant(typed)) != 1
    assert offered <= set(zones_like(typed))
    assert len(zones_like(typed)) <= 12


def test_nonsense_and_the_ends_of_tzdatas_names_mean_nothing():
    assert [typed for typed in ("UTC+15", "GMT+8:99", "West", "Factory", "", "-") if zones_meant(typed)] == []


def test_an_offset_keeps_its_sign_and_its_minutes():
    assert datetime(2026, 7, 1, tzinfo=clocks_of("UTC-3:30")).utcoffset() == -timedelta(hours=3.5)


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_is_offered_means_itself_and_so_does_its_label(language):
    names = resources.files("tzdata").joinpath("zones").read_text("utf-8").split()
    with speaking(language):
        for zone in {zone for name in names for zone in zones_meant(name)} | set(zones_like("")):
            assert zones_meant(zone) == zones_meant(zone_label(zone, 2e9)) == [zone]
