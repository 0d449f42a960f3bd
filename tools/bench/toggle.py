"""CPU for a card toggle, beside a bare handler that sends back the same panel."""

import json
from pathlib import Path

from bot.demo.script import button_id, hand_of
from tests.standin.crowd import Crowd
from tools.bench.rig import Figures, cpu_seconds, rig

ROUNDS, CLICKS_A_ROUND = 10, 400


async def measure() -> Figures:
    async with rig() as bot, rig(Path(__file__).with_name("bare_toggle.py")) as bare:
        await bot.start()
        crowd = Crowd(bot.standin, tables=1)
        await crowd.sit_down()
        [party] = crowd.parties
        user = await party.until(party.next_to_act)
        panel = party.panels[user]
        card = button_id(panel.components, str(hand_of(panel.components)[0]))

        (bare.folder / "panel.json").write_text(json.dumps(panel.components))
        await bare.start()
        twin = bare.standin.create(
            panel.channel_id, user, {"flags": panel.flags, "components": panel.components}
        )

        spent = {bot: 0.0, bare: 0.0}
        for lap in range(ROUNDS + 1):  # They take turns, and the first round only warms them up.
            for process, message in ((bot, panel), (bare, twin)):
                before = cpu_seconds(process)
                for _ in range(CLICKS_A_ROUND):
                    await process.standin.click(party.guild_id, user, message, card)
                spent[process] += (cpu_seconds(process) - before) if lap else 0
    ours, theirs = (1000 * spent[process] / ROUNDS / CLICKS_A_ROUND for process in (bot, bare))
    return {"CPU a toggle": f"{ours:.2f} ms, against {theirs:.2f} ms bare: {ours / theirs:.2f}×"}
