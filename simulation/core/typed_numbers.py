"""Numbers as people type them, with a point or a comma for decimals, and either or neither between thousands."""

import re
from contextlib import suppress

from simulation.core.errors import InputError
from simulation.core.numerals import decimal, grouped
from simulation.core.parameters import Parameter


class Unclear(str):
    """Text with two meanings. No number parameter accepts it, and the refusal, which quotes it, gives both."""

    meanings = ""

    def __repr__(self) -> str:
        return f"{str(self)!r}, which may mean {self.meanings}"


def _unclear(text: str, *meanings: str) -> Unclear:
    made = Unclear(text)
    made.meanings = " or ".join(meanings)
    return made


def _is_allowed(value: object, parameter: Parameter) -> bool:
    try:
        parameter.check(value)
    except InputError:
        return False
    return True


def typed_number(text: str, parameter: Parameter) -> object:
    """The one meaning that the parameter allows. What cannot be read stays text, for its check to refuse by name."""
    tidy = text.strip()
    with suppress(ValueError):
        return int(tidy)
    small = decimal(tidy)
    large = grouped(tidy)
    if large is None:
        return text if small is None or ("%" in tidy and parameter.high > 1) else small
    if parameter.kind is int:  # a whole number is not written with three decimals
        return large
    if small is None or not _is_allowed(small, parameter):
        return large
    return (
        _unclear(tidy, number_text(small).removesuffix(".0"), f"{large:.0f}")
        if _is_allowed(large, parameter)
        else small
    )


def number_text(value: object) -> str:
    """Text for a field, which reads back as the same value: 12.345 gets a 0, so as not to look like thousands."""
    text = str(value)
    return f"{text}0" if isinstance(value, float) and grouped(text) else text


def typed_numbers(text: str, parameter: Parameter) -> list[object]:
    """A list that spaces, semicolons or commas separate."""
    words = [word for each in re.split(r"[\s;]+", text.strip(" []")) if (word := each.strip(","))]
    if any(re.fullmatch(r"0\d\d", word) for word in words[1:]):  # spaces between thousands
        return [typed_number(text, parameter)]
    return [value for word in words for value in _word_values(word, parameter, is_alone=len(words) == 1)]


def _word_values(word: str, parameter: Parameter, is_alone: bool) -> list[object]:
    one = typed_number(word, parameter)
    parts = word.split(",")
    if len(parts) == 1 or any(re.match(r"0\d", part) for part in parts[1:]):
        return [one]
    several = [typed_number(part, parameter) for part in parts if part]
    if not _is_allowed(one, parameter):
        return [one] if isinstance(one, Unclear) and len(parts[0]) == 1 else several
    starts_with_zero = parts[0] == "0"
    if not all(_is_allowed(each, parameter) for each in several) or (starts_with_zero and not is_alone):
        return [one]
    # 100,200 is the usual way to write a list, but 2,500 and 0,1 are as likely to be one number.
    if is_alone and not starts_with_zero and not re.fullmatch(r"\d{1,2},\d{3}", word):
        return several
    return [_unclear(word, number_text(one), f"the list {', '.join(parts)}")]
