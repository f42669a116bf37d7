"""The colours of every chart."""

from colorsys import rgb_to_hsv
from dataclasses import dataclass

from schoolpeers.folder.config import Newsroom

BLUE = "#14508c"
# Under this difference between its strongest and weakest channel, a colour looks gray or black.
LEAST_CHROMA = 0.2
# Two dark colours whose hues are closer than this part of the wheel are hard to tell apart.
LEAST_HUE_APART = 1 / 6


@dataclass(frozen=True)
class Palette:
    accent: str
    """What the chart is about."""
    second: str
    """What that is set against."""
    ink: str = "#1c2426"
    muted: str = "#566266"
    context: str = "#8a979b"
    rule: str = "#dde3e4"
    wash: str = "#f1f4f4"

    @classmethod
    def of(cls, newsroom: Newsroom) -> "Palette":
        """The newsroom's colours, where they can be told from the grays and from each other."""
        usual = Newsroom()
        accent = newsroom.accent if _is_colourful(newsroom.accent) else usual.accent
        seconds = (newsroom.second, usual.second, BLUE)
        return cls(accent, next(c for c in seconds if _is_colourful(c) and _differ(c, accent)))


def _hsv(colour: str) -> tuple[float, float, float]:
    return rgb_to_hsv(*(byte / 255 for byte in bytes.fromhex(colour[1:])))


def _is_colourful(colour: str) -> bool:
    _, saturation, value = _hsv(colour)
    return saturation * value >= LEAST_CHROMA


def _differ(one: str, other: str) -> bool:
    apart = abs(_hsv(one)[0] - _hsv(other)[0])
    return min(apart, 1 - apart) >= LEAST_HUE_APART
