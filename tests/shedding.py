"""Telling a `Load` how the event loop is doing, as its own watch would."""

from bot.runtime.load import Shed

SPELL = 0.5


def fall_behind(load, until=Shed.PICTURES):
    while load.shed < until:
        load.note_spell(SPELL, lateness=0.2, cpu=1)


def recover(load):
    while load.shed:
        load.note_spell(SPELL, lateness=0, cpu=0.1)
