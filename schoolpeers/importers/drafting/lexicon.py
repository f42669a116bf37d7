"""The words that publishers use, as patterns for a text's lower-case words."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[%#]")
_SPELLED = {"%": "pct", "#": "num"}

_POVERTY = (
    r"econ\w*(?: dis\w*)?|eco? ?dis\w*|ecd?|eds?|li|low (?:income|ses)"
    r"|(?:experiencing |in )?poverty|socioeconomically disadvantaged|sed|frp?l|frpm|farms?"
    r"|direct cert\w*|free (?:and |or )?reduced(?: price)?(?: lunch| meals?)?"
)
_LEARNERS = (
    r"ell?s?|lep|mls?|(?:english(?: language)?|multilingual) learners?|emergent bilinguals?"
    r"|limited english(?: proficien\w+)?"
)
_DISABILITIES = r"swds?|ieps?|sped|special ed\w*|disab\w+|disability status"
_NOT = "(?:not|non|without|no)"
GROUPS = {
    "all": r"all|total|(?:total|all) enrollment|school ?wide|district ?wide|overall|all groups",
    "poverty": _POVERTY,
    "not_poverty": f"{_NOT} (?:{_POVERTY})",
    "temp_housing": r"(?:experiencing )?homeless\w*|temporary housing|mc ?kinney vento",
    "english_learners": _LEARNERS,
    "not_english_learners": f"{_NOT} (?:{_LEARNERS})",
    "disabilities": _DISABILITIES,
    "not_disabilities": f"{_NOT} (?:{_DISABILITIES})",
    "asian": r"asian|as|asian (?:or )?(?:native hawaiian (?:or )?)?(?:other )?pacific islander",
    "black": r"black|bl|baa|(?:black (?:or )?)?african american",
    "hispanic": r"hisp\w*(?: (?:or )?latin\w+)?(?: of any races?(?: s)?)?|latin[oax]|hl",
    "white": r"white|wh|caucasian",
    "multiracial": r"multi(?: ?rac\w+)?|(?:two|2) or more(?: races)?|multiple races",
    "native_american": r"(?:(?:american|amer|am) )?indian(?: (?:or )?alaskan?(?: native)?)?"
    r"|native american|aian",
    "pacific_islander": r"(?:native )?hawaiian(?: native)?(?: (?:or )?(?:other )?pacific islander)?"
    r"|pacific islander|nhpi",
    "female": r"females?",
    "male": r"males?",
    "foster_care": r"foster(?: care| youth)?",
    "migrant": r"migra\w+",
    "military": r"military(?: connected)?",
    "gifted": r"gifted(?: and talented| talented)?|talented and gifted",
    # Not groups of their own: together they are poverty, where nothing else is.
    "free": r"free(?: lunch| meals?)?",
    "reduced": r"reduced(?: price)?(?: lunch| meals?)?",
}
_GROUPS = {group: re.compile(pattern) for group, pattern in GROUPS.items()}
_FILLER = re.compile(r"^(?:students? |children )(?:with |who are )?| students?$| eligible$")
_NOT_HISPANIC = re.compile(r"(?<=\w) (?:not|non) hispanic(?: (?:or )?latino)?$")

PERCENT = r"pct|percent\w*|perc|rate|share"
COUNT = r"num|number|n|count|cnt|total|students?|pupils?|of|enroll\w*|membership|fall|k|pk|12"
COUNTED = r"included|eligible|cumulative|denominator|denom|tested"
CHRONIC = r".*\bchron\w* ?(?:ab\w*)?.*"
PRESENT = r".*\b(?:(?:regular|consistent|persistent)\w* attend|(?:not|non) chron).*"
ABSENT = r".*\babs\w*.*"
OTHER_MEASURE = (
    r".*\b(?:truan\w*|target|goal|prior|previous|change|rank|points|severe\w*|unexc\w*|20|50"
    r"|state|statewide|district|avg|average|score|level|flag)\b.*"
)
OUTCOMES = {
    "graduation": r"(?:.* )?(?:4|four) year .*grad\w* rate(?: total)?|grad\w* rate",
    "dropout": r"(?:high school )?drop ?out rate(?: total)?",
    "attendance": r"(?:student )?attend\w* rate",
    "ela": r"(?:pct )?(?:ela|reading) (?:pct )?proficien\w+(?: rate| pct)?",
    "math": r"(?:pct )?math\w* (?:pct )?proficien\w+(?: rate| pct)?",
}

SECTORS = {
    "virtual": (
        *("virtual", "online", "on-line", "cyber", "e-learning", "web academy"),
        *("connections academy", "home learning", "distance learning"),
    ),
    "alternative": (
        *("alternative", "options", "opportunity", "second chance", "transition", "continuation"),
        *("achievement center", "performance learning", "juvenile", "detention", "correction"),
        *("youth development", "treatment", "therapeutic"),
    ),
    "special": ("special education", "for the deaf", "for the blind"),
    "charter": ("charter",),
}


def tokens(text: str) -> list[re.Match[str]]:
    """The words of `SchoolName`, `SCHOOL_NAME` or `School name`, with their places."""
    return list(_WORD.finditer(text))


@lru_cache(maxsize=2**14)
def words(text: str) -> str:
    return " ".join(_SPELLED.get(token[0], token[0].lower()) for token in tokens(text))


def says(text: str, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, words(text)))


def only(text: str, *vocabularies: str) -> bool:
    """Whether every word of the text is from these."""
    return all(re.fullmatch("|".join(vocabularies), word) for word in words(text).split())


def has(text: str, vocabulary: str) -> bool:
    return any(re.fullmatch(vocabulary, word) for word in words(text).split())


@lru_cache(maxsize=2**14)
def group_named(text: str) -> str:
    """Our name for a publisher's group, or ""."""
    bare = _NOT_HISPANIC.sub("", _FILLER.sub("", words(text)))
    return next((group for group, pattern in _GROUPS.items() if pattern.fullmatch(bare)), "")
