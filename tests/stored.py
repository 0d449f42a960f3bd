"""Saving and reading tables as the bot does, with every feature's store and mode."""

from bot.features import all_features
from bot.storage.loading import unfinished_table_ids
from bot.storage.saving import Change, save_tables
from bot.tables.recovery import recover
from bot.ui.screens.drawing import drawing_for

FEATURES = all_features()
STORES = [feature.store for feature in FEATURES]
DRAWING = drawing_for(FEATURES)
MODES = {mode.name: mode for mode in DRAWING.modes}


async def save(database, changes, now):
    return await save_tables(database, [Change(*change) for change in changes], now, STORES)


async def unfinished(database):
    return (await recover(database, MODES, await unfinished_table_ids(database))).tables
