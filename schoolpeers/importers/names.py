"""School names and addresses, made fit to print."""

import re
import unicodedata

_SMALL = "a|an|and|at|for|in|of|on|the|to"
_ACRONYMS = {"HS", "II", "III", "IB", "JHS", "KIPP", "NYC", "STEAM", "STEM", "PS", "MS", "IS"}
_SCHOOL_NUMBER = re.compile(r"\b([PIM]) ?\.? ?S\.?(?= ?/| ?[KMQRX]?\d)")
_MENDS = (
    # A dash or an apostrophe that the publisher's own software lost.
    (r"(?<=\w)\ufffd(?=s\b)", "’"),
    (r" \ufffd ", " - "),
    (r"^(.*?), The?(:.*)?$", r"The \1\2"),  # "Heritage School, The"
    (r"\bJHS(?= ?\d)", "J.H.S."),
    (r"(?<=S\.) ?0*(?=\d)", " "),  # "P.S. 015"
    (r"(?<=\w)- ", " - "),
    (r"\bHs\b", "HS"),
    (r"[ ,]+$", ""),
)


def tidy_name(name: str) -> str:
    name = plain_text(name)
    if name.isupper():
        name = re.sub(r"[^\W\d_]{2,}(?:['’]S\b)?", _capitalised, name)
    name = _SCHOOL_NUMBER.sub(r"\1.S.", name)
    for pattern, mend in _MENDS:
        name = re.sub(pattern, mend, name)
    # "School Of The Arts", but "P.S. 8 The Harbor School" and "Track A".
    name = re.sub(r"(?<=[a-z] )(And|At|For|In|Of|On|To)(?= )", _lowered, name)
    name = re.sub(r"(?<=\bMc)[a-z]", lambda letter: letter[0].upper(), name)
    return re.sub(rf"\b({_SMALL}) The(?= )", _lowered, name)


def tidy_address(address: str) -> str:
    """`333 EAST 4TH STREET, BRONX, NY` becomes `333 East 4th Street, Bronx, NY`."""
    address = plain_text(address)
    words = re.sub(r"\b(?!NY\b)[A-Z][A-Z']+\b", lambda word: word[0].capitalize(), address)
    return re.sub(r"(?<=\d)(?i:st|nd|rd|th)\b", _lowered, words)


def tidy_phone(phone: str) -> str:
    return re.sub(r"^\(?(\d{3})\D*(\d{3})\D?(\d{4})$", r"\1-\2-\3", plain_text(phone))


def plain_text(text: str) -> str:
    """With single spaces, and without a start that a spreadsheet would run as a formula."""
    words = unicodedata.normalize("NFC", text).split()
    return re.sub(r"[\x00-\x1f]", "", " ".join(words)).lstrip("=+-@ ")


def _capitalised(word: re.Match[str]) -> str:
    return word[0] if word[0] in _ACRONYMS else word[0].capitalize()


def _lowered(word: re.Match[str]) -> str:
    return word[0].lower()
