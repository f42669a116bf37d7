"""Each school's name, as pages print it."""

from analysis.names import cut_names
from schoolpeers.pages.site import Site, once_per_site

CUT = "…"


@once_per_site
def printed_names(site: Site) -> dict[str, str]:
    """By school_id. One that its publisher has cut ends in an ellipsis."""
    schools = site.shown.facts.tables.schools
    names = dict(zip(schools["school_id"].tolist(), schools["name"].tolist(), strict=True))
    cut = cut_names(names.values())
    return {key: name.rstrip(" (") + CUT if name in cut else name for key, name in names.items()}
