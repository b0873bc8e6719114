import pytest

from gridgames.rooms.names import BadName, folded, name_from


@pytest.mark.parametrize(
    "name", ["a" * 24, "李" * 24, "🚗" * 24, "कि" * 24, "علی\u200cمحمد", "👩\u200d🚀", "<b>&amp;"]
)
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert name_from(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" a \t\n b ", "a b"), ("e\u0301", "é"), ("\u202eab\u2066\0", "ab"), ("a\ud800", "a")],
)
def test_spaces_are_tidied_and_controls_dropped(typed, name):
    assert name_from(typed) == name


@pytest.mark.parametrize("typed", ["", "  ", "\u200b", "\u200d", "\u3164", "\ufe0f", "\u0301"])
def test_a_name_must_show(typed):
    with pytest.raises(BadName, match="Type a name"):
        name_from(typed)


@pytest.mark.parametrize("typed", ["a" * 25, "e\u0301" * 25, "x" + "\u0301" * 100])
def test_a_long_name_is_refused(typed):
    with pytest.raises(BadName, match="24 characters"):
        name_from(typed)


def test_names_that_differ_only_in_case_width_or_the_unseen_are_one():
    alike = ["Straße", "STRASSE", "\uff33trasse", "stra\u200dsse", "strasse\ufe0f"]
    assert {folded(name) for name in alike} == {"strasse"}
    assert folded("é") != folded("e")
