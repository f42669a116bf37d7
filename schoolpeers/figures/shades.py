"""The shades of a map, and the values at which they change."""

from collections.abc import Sequence

from schoolpeers.figures.palette import Palette
from schoolpeers.folder.config import contrast_on_white

CONTRASTS = (1.15, 1.9, 3.4, 6.5, 12.5)
"""Of each shade on white. They are fixed, so that the steps are as plain in any colour."""
NEUTRAL = "#f4f2ec"
RATE_STEPS = (1, 2, 3, 5, 10, 15, 20)
DIFFERENCE_STEPS = (1, 2, 3, 5, 10)


def level_shades(palette: Palette) -> list[str]:
    return [_shade(palette.accent, contrast) for contrast in CONTRASTS]


def difference_shades(palette: Palette) -> list[str]:
    """The two sides differ in lightness too, for a gray printout."""
    lower = [_shade(palette.accent, contrast) for contrast in (8.5, 2.6)]
    return [*lower, NEUTRAL, *(_shade(palette.second, contrast) for contrast in (1.8, 5))]


def level_cuts(low: float, high: float) -> Sequence[float]:
    """Four round values that part the range in which most rates lie."""
    step = min(RATE_STEPS, key=lambda step: abs(5 * step - (high - low)))
    first = round((low + high) / 2 / step - 1.5) * step
    first = max(step, min(first, (99 // step - 3) * step))
    return [first + at * step for at in range(4)]


def difference_cuts(large: float, least: float) -> Sequence[float]:
    """Two sizes either side of zero. Few differences are `large`; those under `least` are none."""
    step = max(least, min(DIFFERENCE_STEPS, key=lambda step: abs(4 * step - large)))
    return [-3 * step, -step, step, 3 * step]


def _shade(colour: str, contrast: float) -> str:
    """The colour, mixed with as much white or black as brings it nearest to the contrast."""
    channels = bytes.fromhex(colour[1:])
    mixes = (
        "#" + bytes(round(own + (end - own) * part / 100) for own in channels).hex()
        for end in (0, 255)
        for part in range(100)
    )
    return min(mixes, key=lambda mix: abs(contrast_on_white(mix) - contrast))
