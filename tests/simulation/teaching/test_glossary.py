from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulation.teaching.glossary import meanings, terms_in
from tests import glossary_page


def words_in(text):
    return [text[start:end] for start, end, _ in terms_in(text)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("LA-HSSL beats HSSL's walkers.", ["LA-HSSL", "HSSL", "walkers"]),
        ("A Walker, a walker and more walkers", ["Walker"]),
        ("Learning\nautomata", ["Learning\nautomata"]),
        ("hssl-12, a transaction, seedlings and my_seed", []),
        ("It leaves the leaves.", ["the leaves"]),
    ],
)
def test_whole_terms_are_found_where_they_first_occur(text, words):
    assert words_in(text) == words


def test_every_term_finds_its_own_meaning():
    for term, meaning in meanings().items():
        assert terms_in(f"({term})") == [(1, len(term) + 1, meaning)]


@given(st.lists(st.sampled_from(list(meanings())) | st.text(max_size=4)).map(" ".join))
def test_terms_are_in_order_and_never_overlap(text):
    bounds = [0, *(bound for start, end, _ in terms_in(text) for bound in (start, end)), len(text)]
    assert all(first <= second for first, second in pairwise(bounds))


def test_the_manuals_page_is_made_from_the_same_terms():
    assert glossary_page.PATH.read_text("utf-8") == glossary_page.page(), "Run python -m tests.glossary_page"
