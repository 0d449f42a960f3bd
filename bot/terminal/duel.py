"""`bigtwo play duel`."""

from random import Random

from bot.render.duel import words
from bot.render.typed import read_card
from bot.render.words import hand_text
from bot.terminal.console import ask, seat_names, show
from bot.terminal.verify import show_hash, show_seed
from engine.duel import Duel, choose_card
from engine.shuffle import as_seed


def play_duel(seed: int | None, *, laid_open: bool, auto: bool) -> None:
    secret, chance = as_seed(seed), Random(seed)
    duel, names = Duel.deal(secret), seat_names(2, auto=auto)
    show_hash(secret)
    if laid_open:
        show(*words.deck_lines(duel))

    while not duel.finished:
        show("", words.progress_text(duel.view()), words.cards_left_text(duel.view()))
        for seat in (0, 1) if auto else (1,):
            duel.choose(seat, choose_card(duel.view(seat), chance.getrandbits(64)))
        if not auto:
            show(words.hands_text(names, duel.hands, duel.scores) if laid_open else hand_text(duel.hands[0]))
            if not ask(lambda typed: duel.choose(0, read_card(typed, duel.hands[0]))):
                return
        if laid_open:
            show(*words.trick_lines(duel, len(duel.tricks), names)[1:])
        else:
            scores = " · ".join(f"{name} {score}" for name, score in zip(names, duel.scores, strict=True))
            show(words.trick_lines(duel, len(duel.tricks), names)[2], scores)

    ending = [words.verdict_text(duel.view(), names), *words.seat_lines(duel.view(), names)]
    show("", *(ending if laid_open else [words.record_text(duel, names)]))
    show_seed(secret)
