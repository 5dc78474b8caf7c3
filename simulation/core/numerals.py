"""What one cell may say: a number, a count, or the outcome of a trial."""

import math
import re

OUTCOME_WORDS = {"true": 1, "false": 0, "yes": 1, "no": 0}
# The last part allows for the Indian 1,00,000.
_GROUPED = re.compile(r"[1-9]\d{0,2}([,._'’\s])(?:\d{3}\1)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3}")
_GROUPED_WITH_DECIMALS = re.compile(r"([1-9]\d{0,2}([,._'’\s])(?:\d{3}\2)*\d{3})(?!\2)[.,](\d+)")


def decimal(text: str, percent: bool = False) -> float | None:
    """With a decimal point or comma. A percentage moves the exponent, so 39.34% is the very same float as 0.3934."""
    text = text.replace(",", ".").replace("−", "-")
    try:
        if percent or text[-1:] == "%":
            digits, _, exponent = text.removesuffix("%").rstrip().lower().partition("e")
            text = f"{digits}e{int(exponent or 0) - 2}"
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) and "_" not in text else None


def grouped(text: str) -> float | None:
    """With marks between the thousands, such as 12,000 or 1.200,5. Whole numbers are exact, as a seed must be."""
    if len(text) > 40:
        return None
    if _GROUPED.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    if match := _GROUPED_WITH_DECIMALS.fullmatch(text):
        return float(re.sub(r"\D", "", match[1]) + "." + match[3])
    return None


def number(text: str) -> float | None:
    """Either kind. Where both fit, as in 1.000, this is the decimal."""
    found = decimal(text)
    return grouped(text) if found is None else found


def count(text: str) -> float | None:
    """A whole number from 0 up. Where both kinds fit, as in 1.000, this is the thousand."""
    found = None if text.isdigit() else grouped(text)
    if found is None:
        found = decimal(text)
    return found if found is not None and found >= 0 and found % 1 == 0 and "%" not in text else None


def outcome(text: str) -> int | None:
    found = OUTCOME_WORDS.get(text.lower(), decimal(text))
    return int(found) if found is not None and found in (0, 1) and "%" not in text else None


def is_chance(text: str) -> bool:
    found = decimal(text)
    return found is not None and 0 <= found <= 1


def is_value(text: str) -> bool:
    return number(text) is not None or text.lower() in OUTCOME_WORDS


def last_place(text: str) -> float:
    """What a 1 in the last digit is worth: 0.01 for 0.25, and 0.001 for 14.5%."""
    return decimal(re.sub(r"^[^eE%]*\d", lambda digits: re.sub(r"\d", "0", digits[0])[:-1] + "1", text)) or 0.0
