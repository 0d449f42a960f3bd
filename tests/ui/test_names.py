import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render.names import display_width, distinct_names
from bot.render.plain import plain_text
from bot.render.words import AS_TEXT


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ann", "Bob"], ["Ann", "Bob"]),
        (["Harbour Tigers Ann", "Harbour Tigers Bob"], ["Harbour T…Ann", "Harbour T…Bob"]),
        (["Harbour Tigers Ann", "Harbour Tigers Amy"], ["Harbour T…Ann", "Harbour T…Amy"]),
        (["Harbour Tigers", "Harbour Tigers Bob"], ["Harbour Tige…", "Harbour T…Bob"]),
        (["HarbourTigersAnn", "HarbourTigersBob"], ["HarbourTi…Ann", "HarbourTi…Bob"]),
        (["香港海港老虎隊小明", "香港海港老虎隊大雄"], ["香港海港…小明", "香港海港…大雄"]),
        (["Ann", "Ann", "ann"], ["Ann", "Ann #2", "ann #3"]),
        (["Ann", "Ann", "Ann #2"], ["Ann", "Ann #3", "Ann #2"]),
        (["", ""], ["Someone", "Someone #2"]),
        (["Computer A", "Computer А"], ["Computer A", "Computer А #2"]),  # The second А is Cyrillic.
        (["Bill", "BiII", "Ｂｉｌｌ"], ["Bill", "BiII #2", "Ｂｉｌｌ #3"]),
    ],
)
def test_names_are_told_apart(names, shown):
    assert list(map(plain_text, distinct_names(names))) == shown


endings = st.text(f"ab #2…虎♠{AS_TEXT}\u200d", max_size=12)


@given(st.sampled_from(["", "Harbour Tigers ", "老虎老虎老虎"]), st.lists(endings, max_size=12))
def test_any_names_come_out_short_different_and_unlike_cards(beginning, ends):
    shown = distinct_names([beginning + end for end in ends])
    assert len({name.replace("\u200d", "") for name in shown}) == len(ends)
    assert all(0 < display_width(name.replace("\\", "")) <= 13 and AS_TEXT not in name for name in shown)
