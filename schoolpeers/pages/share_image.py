"""The one image that social sites show with a link to any page."""

from functools import partial
from textwrap import shorten

from markupsafe import Markup

from schoolpeers.pages.assets import asset_files
from schoolpeers.pages.site import Pages, Site

PATH = "assets/share.png"
# Liberation Sans comes with vl-convert, so the image is the same on every machine.
SVG = Markup("""<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="630"
 font-family="Liberation Sans" fill="#fff">
<rect width="1200" height="630" fill="{accent}"/>
<g font-size="76" font-weight="bold">
<text x="80" y="160">Is a school’s absence</text>
<text x="80" y="250">higher or lower than at</text>
<text x="80" y="340">similar schools?</text>
</g>
<rect y="440" width="1200" height="190"/>
<rect y="440" width="1200" height="12" fill="{second}"/>
<text x="80" y="532" font-size="{name_size}" font-weight="bold" fill="{ink}">{name}</text>
<text x="80" y="584" font-size="{place_size}" fill="{muted}">{place}</text>
</svg>""")
LONGEST = 80
# In pixels. A letter is seldom wider, on average, than this part of its size.
LINE_WIDTH, LETTER_WIDTH = 1040, 0.7


def pages(site: Site) -> Pages:
    """Social sites need its full address. A newsroom's own image takes its place."""
    is_needed = site.base_url and not site.shown.preview and PATH not in asset_files(site)
    return {PATH: partial(_png, site)} if is_needed else {}


def _png(site: Site) -> bytes:
    import vl_convert

    return vl_convert.svg_to_png(svg(site))


def svg(site: Site) -> str:
    newsroom = site.config.site
    name = _one_line(newsroom.name or "School absence")
    place = _one_line(site.config.name) + (" (fictional)" if site.config.fictional else "")
    return SVG.format(
        accent=newsroom.accent,
        second=newsroom.second,
        ink=site.palette.ink,
        muted=site.palette.muted,
        name=name,
        name_size=_size(name, 48),
        place=place,
        place_size=_size(place, 34),
    )


def _one_line(text: str) -> str:
    """XML cannot hold control characters."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return shorten(printable, LONGEST, placeholder="…")


def _size(text: str, largest: int) -> int:
    return min(largest, int(LINE_WIDTH / LETTER_WIDTH / max(len(text), 1)))
