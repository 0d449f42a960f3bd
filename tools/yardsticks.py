"""Opponents for the arena that are no level of ours: bigtwo arena expert tools.yardsticks:first_expert"""

import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from engine import Move, Play, Strategy, View, strategy
from engine.cards import card_codes
from engine.computers.manners import Polite
from tools.first_release import unpack_engine


def polite_expert() -> Strategy:
    return Polite(strategy("expert"))


def polite_normal() -> Strategy:
    return Polite(strategy("normal"))


def first_expert() -> Strategy:
    return _FirstExpert()


class _FirstExpert:
    """The first release's code and weights. It knows no four-card play, so it passes on one."""

    def choose(self, view: View) -> Play | None:
        if not view.legal_plays or (view.to_beat and len(view.to_beat) == 4):
            return None
        engine, expert = _first_release()
        rules = engine.Rules.preset(view.rules.name)
        if unknown := view.rules.differences(type(view.rules).preset(rules.name)).keys() - {"four_cards"}:
            raise ValueError(f"the first expert can't be given {min(unknown)}")

        def theirs(play: Play | None) -> object:
            return play and engine.Play.parse(card_codes(play.cards), rules)

        plays = {theirs(play): play for play in view.legal_plays if len(play) != 4}
        seen = view._replace(
            rules=rules,
            hand=tuple(engine.Card.parse(card_codes([card])) for card in view.hand),
            to_beat=theirs(view.to_beat),
            history=tuple(engine.Move(seat, theirs(play)) for seat, play in _in_pairs(view.history)),
            legal_plays=tuple(plays),
            must_include=view.must_include and engine.Card.parse(card_codes([view.must_include])),
        )
        return plays.get(expert.choose(engine.View(*seen)))


def _in_pairs(history: tuple[Move, ...]) -> list[Move]:
    """A four-card play is told as two pairs, so that its cards count as seen. Passes on it are left out."""
    told, on_four = [], False
    for seat, play in history:
        on_four = len(play) == 4 if play else on_four
        if not on_four:
            told.append(Move(seat, play))
        elif play:
            told += [Move(seat, Play(cards, play.rules)) for cards in (play.cards[:2], play.cards[2:])]
    return told


@cache
def _first_release() -> tuple[ModuleType, Strategy]:
    """Its package has the same name as ours, so ours stands aside while it loads."""
    ours = _forget_engine()
    with TemporaryDirectory() as folder:
        unpack_engine(Path(folder))
        sys.path.insert(0, folder)
        try:
            engine = import_module("engine")
            return engine, engine.strategy("expert")
        finally:
            sys.path.remove(folder)
            _forget_engine()
            sys.modules.update(ours)


def _forget_engine() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] == "engine"}
