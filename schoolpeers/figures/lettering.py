"""How much room words need. Charts use the reader's own font, so this allows for a wide one."""

from functools import lru_cache
from textwrap import wrap

SIZE = 12
# Shares of the type size, rounded up from DejaVu Sans, the widest of the usual system fonts.
SHARES = {
    **dict.fromkeys("ijlIJ'’ .,:;", 0.33),
    **dict.fromkeys("frt()-/", 0.41),
    **dict.fromkeys("<>≤≥+−=&", 0.84),
    **dict.fromkeys("mwMW%—…", 1.0),
}
CAPITAL, OTHER, BOLDER = 0.76, 0.64, 1.12


# Every school's charts have much the same words.
@lru_cache(maxsize=4096)
def width_of(text: str, size: float = SIZE, *, bold: bool = False) -> float:
    shares = (SHARES.get(letter, CAPITAL if letter.isupper() else OTHER) for letter in text)
    return sum(shares) * size * (BOLDER if bold else 1)


@lru_cache(maxsize=4096)
def wrapped(text: str, letters: int) -> tuple[str, ...]:
    return tuple(wrap(text, letters))


def wrap_within(text: str, room: float, *, bold: bool = False) -> list[str]:
    """The text in lines that are no wider than `room`."""
    for letters in range(len(text), 1, -1):
        lines = wrap(text, letters)
        if all(width_of(line, bold=bold) <= room for line in lines):
            return lines
    return list(text)
