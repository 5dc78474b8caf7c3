"""What a heading says about its column."""

import re
from enum import Enum, auto


class Role(Enum):
    UNKNOWN = auto()
    NAME = auto()
    TRIALS = auto()
    SUCCESS = auto()
    """Chances, counts or outcomes, as its cells show."""
    CHANCE = auto()
    PENALTY = auto()
    MAYBE_PENALTY = auto()
    STATISTIC = auto()
    """About the rewards, but not the rewards, such as the probability to be best."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


NAMES = _set("name names label labels action actions arm arms variant variants variation group treatment option")
NAMES |= _set("ad item version bucket condition alternative choice machine creative banner")
BESIDE_NAMES = _set("id no number row test ab experiment chosen selected")
TRIALS = _set("trials visitors visits users sessions impressions views pulls plays attempts tries samples sent")
TRIALS |= _set("patients participants recipients exposures observations total count size")
SUCCESSES = _set("reward rewards rewarded success successes conversion conversions converted conv click clicks")
SUCCESSES |= _set("clicked win wins won hits purchases purchased orders signups responders cured recovered outcome")
CHANCES = _set("probability probabilities prob probs chance chances rate rates ratio ctr cvr cr")
PERCENT = _set("% percent percentage pct")
PLAIN = _set("value values mean average avg score true expected estimated observed of in the")
PENALTIES = _set("penalty penalties penalised penalized failure failures fail fails failed")
# The field writes c for the chance of a penalty, and β = 0 for a reward.
MAYBE_PENALTIES = _set("loss losses lost error errors cost risk regret mortality died dead miss misses missed")
MAYBE_PENALTIES |= _set("death deaths churn churned bounce bounces bounced defect defects defective dropout dropouts")
MAYBE_PENALTIES |= _set("unsubscribe unsubscribed beta β non not never didn doesn without")
STATISTICS = _set("best beat beating baseline lift uplift improvement difference diff change ci interval lower upper")
STATISTICS |= _set("low high std stdev sd se sem stderr standard deviation variance var confidence significance")
STATISTICS |= _set("pvalue share weight allocation traffic propensity margin days hours minutes seconds")
SYMBOLS = {"p": Role.CHANCE, "d": Role.CHANCE, "c": Role.MAYBE_PENALTY, "n": Role.TRIALS}


def _words(heading: str) -> frozenset[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:200])
    return frozenset(re.findall(r"[^\W_]+|%", spaced.lower()))


def role_of(heading: str) -> Role:
    words = _words(heading)
    if symbol := re.fullmatch(r"([pdcn])(_?i)?(\W*%\W*)?", heading.lower()):
        return SYMBOLS[symbol[1]]
    if words & STATISTICS or words == {"p", "value"}:
        return Role.STATISTIC
    if words & MAYBE_PENALTIES or (words & SUCCESSES and words & (PENALTIES | {"no"})):
        return Role.MAYBE_PENALTY
    if words & PENALTIES:
        return Role.PENALTY
    # A "learning rate" is no chance of a reward, so every other word must be a harmless one.
    if words & (CHANCES | PERCENT) and (words & SUCCESSES or words <= CHANCES | PERCENT | PLAIN):
        return Role.CHANCE
    if words & SUCCESSES:
        return Role.SUCCESS
    if words & TRIALS:
        return Role.TRIALS
    return Role.NAME if words & NAMES and words <= NAMES | BESIDE_NAMES else Role.UNKNOWN


def is_heading(cell: str) -> bool:
    """Whether it is surely a heading, and no mistyped value or name."""
    words = _words(cell)
    return role_of(cell) is not Role.UNKNOWN or bool(words & (CHANCES | PERCENT) or (words and words <= PLAIN))


def says_percent(heading: str) -> bool:
    return bool(_words(heading) & PERCENT)


def says_reward(heading: str) -> bool:
    """The heading that settles which column is meant."""
    return _words(heading) - PERCENT in ({"reward"}, {"rewards"})


def says_name(heading: str) -> bool:
    return heading.lower() in ("name", "names", "label")


def mentions(text: str, words: frozenset[str]) -> bool:
    return bool(_words(text) & words)
