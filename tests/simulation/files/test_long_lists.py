import tomllib
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.files import long_lists

ENTRIES = (
    *(
        "0.5",
        "1",
        "-0",
        "-0.0",
        "1e-05",
        "2E3",
        "1e999",
        "01",
        "1.",
        "1_0",
        "+1",
        "nan",
        "true",
        "9" * 30,
        "2020-01-01",
    ),
    "9" * 30,
    *('"a"', '""', '"é [1,2,"', r'"q\"\\"', r'"\/"', r'"\u00e9"', '"\t"', "'b'", "[1,2,3,]", "{a=[1,2,3]}"),
)
PLACES = ("a = [{}]", "a = [[{}], [1]]\nb = 2", "# [{}]", "a = [ # [\n{}]", "a = '''[{}]'''", 'a = """[{}]"""', "[{}]")


def outcome(parse, text):
    try:
        return repr(parse(text))
    except tomllib.TOMLDecodeError as error:
        return str(error)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(ENTRIES[:3]) | st.sampled_from(ENTRIES), max_size=7),
    st.sampled_from((",", ", ", " ,\n  ", ", # c\n")),
    st.sampled_from(("", ",", ",,")),
    st.sampled_from(PLACES),
)
def test_it_gives_what_tomllib_gives_errors_included(entries, separator, ending, place):
    text = place.format(separator.join(entries) + ending)
    with patch.object(long_lists, "BLOCK_ENTRIES", 2):
        assert outcome(long_lists.parse_toml, text) == outcome(tomllib.loads, text)


@pytest.mark.parametrize("entry", ["0.25", '"advert 7"'])
def test_tomllib_is_spared_the_bulk(entry):
    text = "a = [\n" + f"  {entry},\n" * (3 * long_lists.BLOCK_ENTRIES + 1) + "]"
    with patch.object(tomllib, "loads", wraps=tomllib.loads) as loads:
        document = long_lists.parse_toml(text)
    assert document == tomllib.loads(text) and [len(call.args[0]) < 100 for call in loads.mock_calls] == [True]
