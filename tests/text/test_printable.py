import pytest

from gridgames.text.printable import printable

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("name", ["Zoë 测试", "\U0001fae9", "\U0001faff", "👩\u200d🚀", SCOTLAND])
def test_names_and_emoji_of_any_age_are_kept(name):
    assert printable(name) == name


def test_what_would_steer_a_terminal_is_replaced():
    assert printable("\x1b[2J\n\x9b\u202e\udcff\u2028") == "␛[2J␊\ufffd\ufffd\ufffd "
