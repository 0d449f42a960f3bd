"""The page of the host's options on which one house rule is explained and set."""

from discord import ButtonStyle

from bot.locales import _
from bot.tables.table import Table
from bot.ui.actions.options import ChooseSwitch, PickSwitch, ShowOptions
from bot.ui.actions.playing import ShowHand
from bot.ui.games.registry import screens_of
from bot.ui.screens.parts import Part, button, menu, row, small


def switch_parts(table: Table, server_rules: str, switch: str) -> list[Part]:
    """`table` has the rules of the next deal."""
    game, words = table.game, screens_of(table).guide.switch_words()
    positions, label = game.positions(table.rules), words[switch].label
    every_switch = {name: f"{each.title}: {each.label(positions[name])}" for name, each in words.items()}
    notes = [_("This server's: **{value}**").format(value=label(game.positions(server_rules)[switch]))]
    if not game.same_scoring(table.rules, server_rules):
        notes.append("⚠️ " + _("Not the server's scoring: unranked"))
    elif not game.same_rules(table.rules, server_rules):
        notes.append(_("Not the server's rules: not competitive"))
    return [
        "### " + _("House rules") + "\n" + small(_("Pick a rule, and then set it below")),
        menu(PickSwitch(table.id), every_switch, switch),
        "\n".join(map(small, words[switch].meaning.splitlines())),
        menu(
            ChooseSwitch(table.id, switch),
            {position: label(position) for position in game.switches[switch]},
            positions[switch],
        ),
        "\n".join(map(small, notes)),
        row(
            button(_("Done"), ShowHand(table.id), ButtonStyle.success),
            button(_("Back"), ShowOptions(table.id)),
        ),
    ]
