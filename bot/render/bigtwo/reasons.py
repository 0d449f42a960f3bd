"""Why one move is better than another. Each text fits one small line of a phone."""

from bot.locales import _
from bot.render.bigtwo.hand import kind_name
from bot.render.words import card_count, card_text, play_name
from engine.computers.reasons import Because, Merit


def reason_text(because: Because) -> str:
    """For a move that is advised."""
    text = {
        Merit.NOTHING_BEATS_IT: _("You hold nothing that beats it"),
        Merit.ONLY_MOVE: _("It is your only move"),
        Merit.GOES_OUT: _("It empties your hand"),
        Merit.SURE_WIN: _("After it, you are sure to go out"),
        Merit.BLOCKS: _("It blocks their last card"),
        Merit.BLOCKS_BETTER: _("It may block their last card"),
        Merit.KEEPS_A_SET: _("It keeps your {play} whole"),
        Merit.UNBEATABLE: _("Nobody can beat it, so you start next"),
        Merit.SAVES_A_CARD: _("It saves your {card}"),
        Merit.CHALLENGES: _("It challenges someone with {cards}"),
        Merit.FEWER_PLAYS: _("It leaves you fewer plays to make"),
        Merit.SHEDS_THE_LOWEST: _("It gets rid of your lowest card"),
        Merit.SHEDS_A_LONE_CARD: _("It goes with no other card of yours"),
        Merit.LOWER_WILL_DO: _("It is low, and it will do"),
        Merit.KEEPS_THE_ONLY: _("It saves your only {kind}"),
        Merit.SHEDS_MORE: _("It gets rid of more cards"),
        Merit.HARDER_TO_BEAT: _("It is harder to beat"),
    }[because.merit]
    return _filled(text, because)


def fault_text(because: Because, *, passed: bool) -> str:
    """The same fact, set against the move that was rejected."""
    unbeatable = (
        _("It gave away a lead that was certain") if passed else _("It could be beaten, unlike the expert's")
    )
    text = {
        Merit.GOES_OUT: _("You could have gone out"),
        Merit.SURE_WIN: _("It gave away a sure win"),
        Merit.BLOCKS: _("It let someone's last card through"),
        Merit.BLOCKS_BETTER: _("It gave a last card {own} chances, not {best}"),
        Merit.KEEPS_A_SET: _("It broke up your {play}"),
        Merit.UNBEATABLE: unbeatable,
        Merit.SAVES_A_CARD: _("You could have saved {card} for later"),
        Merit.CHALLENGES: _("It didn't challenge someone with {cards}"),
        Merit.FEWER_PLAYS: _("It left you {own} plays to make, not {best}"),
        Merit.SHEDS_THE_LOWEST: _("It left you your lowest card, {card}"),
        Merit.SHEDS_A_LONE_CARD: _("It left you {card}, which is in no set"),
        Merit.LOWER_WILL_DO: _("A lower play would have done"),
        Merit.KEEPS_THE_ONLY: _("It used up your only {kind}"),
        Merit.SHEDS_MORE: _("It got rid of {own} of your cards, not {best}"),
        Merit.HARDER_TO_BEAT: _("It was easier to beat than the expert's"),
    }[because.merit]
    return _filled(text, because)


def _filled(text: str, because: Because) -> str:
    kept, (best, own) = because.kept, (*because.numbers, 0, 0)[:2]
    return text.format(
        play=kept and (play_name(kept) if len(kept) <= 3 else kind_name(kept.kind)),
        kind=kept and kind_name(kept.kind),
        card=because.card and card_text(because.card),
        cards=card_count(best),
        best=best,
        own=own,
    )
