import pytest

from nodice.errors import Malformed
from nodice.text import added, quoted, read_number, read_whole_number, tidy


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("5.75", 5.75),
        ("6,25", 6.25),
        (" +2 ", 2),
        ("−1", -1),
        ("– 1", -1),
        (".5", 0.5),
        ("５．５", 5.5),
    ],
)
def test_numbers_are_read_as_people_type_them(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize(
    "text", ["", "fast", "nan", "inf", "1e9", "1_0", "1.2.3", "--1", "9" * 99, "5²", "5½"]
)
def test_anything_else_is_no_number(text):
    with pytest.raises(Malformed, match="not a number"):
        read_number(text)


def test_a_whole_number_may_have_a_point():
    assert repr(read_whole_number("12.0")) == "12"


@pytest.mark.parametrize(
    ("text", "why"), [("1.5", "whole"), ("1,000", "two ways"), ("1.000", "two ways")]
)
def test_a_doubtful_whole_number_is_refused(text, why):
    with pytest.raises(Malformed, match=why):
        read_whole_number(text)


def test_tidy_text_is_one_printable_line_in_its_own_script():
    assert tidy(" \x1b[31mAda\x1b[0m\r\n\u202ethe\0Bold ") == "Ada the Bold"
    assert tidy("Zoë 小鬼 👩\u200d💻") == "Zoë 小鬼 👩\u200d💻"


def test_quoted_text_is_short():
    assert str(quoted("Ada\n")) == "“Ada”"
    assert str(quoted("a" * 99)) == f"“{'a' * 40}…”"


def test_a_term_of_a_sum():
    assert [added(2), added(-1)] == ["+ 2", "− 1"]
