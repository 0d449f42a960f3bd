"""The words of the lesson's whole deal, and of its end."""

from collections.abc import Sequence

from bot.locales import _
from bot.render.bigtwo.switches import differences_text
from bot.render.names import SEAT_MARKS
from bot.render.words import card_count, cards_text
from engine import Play, Rules


def penalties_text(names: Sequence[str], counts: Sequence[int], penalties: Sequence[int]) -> str:
    line = _("{cards} · penalty **{points}**")
    left = {
        seat: line.format(cards=card_count(n), points=penalties[seat]) for seat, n in enumerate(counts) if n
    }
    return "\n".join(f"-# {SEAT_MARKS[seat]} {names[seat]} · {text}" for seat, text in left.items())


def advice_text(move: Play | None, *, forced: bool) -> str:
    """In place of "Your turn", on one line."""
    if move is None:
        return "👉 " + (_("**Your turn.** Tap **Pass**") if forced else _("**Your turn.** Try a **Pass**"))
    text = _("**Your turn.** Try {cards}") if len(move) <= 3 else _("**Try** {cards}")
    return "👉 " + text.format(cards=cards_text(move.cards))


def ending_text(server_rules: Rules) -> str:
    _preset, *differences = differences_text(server_rules)
    if differences:
        differ = _("You learnt the classic rules. This server's differ, as **Rules** explains:")
        rules = [differ, *(f"-# - {d}" for d in differences)]
    else:
        rules = [_("You learnt the classic rules, and this server plays by them.")]
    onward = _(
        "Next, **Practise** against the computers, or try a **Puzzle**. "
        "`/bigtwo start` opens a table for friends."
    )
    return "\n".join(["## 🎓 " + _("Ready to play"), *rules, "", onward])
