"""A server's records and past champions, in words."""

from collections.abc import Sequence

from bot.features.history.listing import Replay
from bot.features.standings.record_store import Best, Podium, Record
from bot.features.standings.words import MEDALS, season_name
from bot.locales import _
from bot.render.figures import signed, signed_tenths, win_count
from bot.render.names import distinct_names
from bot.render.plain import plain_text
from bot.ui.controls import Control
from bot.ui.handlers import ButtonMenu
from bot.ui.screens.parts import Part, menu, small

PODIUMS_A_PAGE = 2
_CHAMPIONS_SHOWN = 2
_NAMES_SHOWN = 2  # Of those who share a place or a record.
_REPLAYS_A_RECORD = 8


def records_parts(records: Sequence[Record] | None, podiums: Sequence[Podium], itself: Control) -> list[Part]:
    lines, replays = ["### " + _("Records"), small(_("Of competitive deals, for all time"))], dict[str, str]()
    if not records:
        none_yet = _("None yet. Win a deal with a friend to set one.")
        lines.append(
            _("They are being worked out. Look again in a few minutes.") if records is None else none_yet
        )
        return ["\n".join(lines), *_champions(podiums)]
    for record in records:
        names = distinct_names([holder.name for holder in record.holders[:_REPLAYS_A_RECORD]])
        title, figure = _title_and_figure(record)
        lines += [f"{title}: **{figure}**", small(_some_of(names, len(record.holders)))]
        for holder, name in zip(record.holders, names, strict=False):
            # One deal can hold two records, and a menu's values must differ.
            replay = Replay(holder.table_id, arrow=record.best, came_from=itself.custom_id)
            replays[replay.custom_id] = plain_text(f"{title} · {name}")
    picker = menu(ButtonMenu("records"), replays, placeholder=_("Pick a record to replay"))
    return ["\n".join(lines), picker, *_champions(podiums)]


def podiums_text(podiums: Sequence[Podium]) -> str:
    lines = ["### " + _("Podiums")]
    for podium in podiums:
        lines.append(f"**{season_name(podium.season)}**")
        lines += [
            f"{medal} {names}" for place, medal in MEDALS.items() if (names := _in_place(podium, place))
        ]
    return "\n".join(lines)


def _champions(podiums: Sequence[Podium]) -> list[Part]:
    won = [podium for podium in podiums if _in_place(podium, 1)][:_CHAMPIONS_SHOWN]
    lines = [f"{season_name(podium.season)} {MEDALS[1]} **{_in_place(podium, 1)}**" for podium in won]
    return ["\n".join(["### " + _("Champions"), *lines])] if lines else []


def _in_place(podium: Podium, wanted: int) -> str:
    everyone = zip(podium.places, distinct_names([name for _place, name in podium.places]), strict=True)
    names = [name for (place, _stored), name in everyone if place == wanted]
    return _some_of(names, len(names))


def _some_of(names: Sequence[str], people: int) -> str:
    return ", ".join(names[:_NAMES_SHOWN]) + (f" +{people - _NAMES_SHOWN}" if people > _NAMES_SHOWN else "")


def _title_and_figure(record: Record) -> tuple[str, str]:
    if record.best is Best.BIGGEST_WIN:
        return _("Biggest win"), signed(int(record.figure))
    if record.best is Best.WORST_CARDS:
        return _("Worst cards to win"), _("par {points}").format(points=signed_tenths(record.figure))
    return _("Longest streak"), win_count(int(record.figure))
