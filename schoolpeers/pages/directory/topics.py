"""What can be chosen: each outcome and each student group, and the years that it has."""

from collections.abc import Iterable

from analysis.outcome import ABSENCE
from analysis.tables import EVERYONE
from schoolpeers.formats import upper_first
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.views.directory import Topic
from schoolpeers.views.labels import GROUPS

FOLDER = "assets/directory"


@once_per_site
def topics(site: Site) -> list[Topic]:
    """Absence is first."""
    found = []
    for key, own in site.shown.outcomes.items():
        years = own.history.loc[own.history["rate_given"].notna(), "year"].unique()
        found.append(_topic(site, key, "", own.outcome.name, years))
    rows = site.shown.groups.schools
    rows = rows[rows["rate"].notna() & (rows["group"] != EVERYONE)]
    years_of = rows.groupby("group")["year"].unique()
    for group in dict.fromkeys([*GROUPS, *years_of.index]):
        if group in years_of:
            label = upper_first(site.label.group(group))
            found.append(_topic(site, ABSENCE, group, label, years_of[group]))
    return [topic for topic in found if topic]


def _topic(site: Site, outcome: str, group: str, label: str, has: Iterable[str]) -> Topic | None:
    years = sorted(set(has) - set(site.config.years.excluded), reverse=True)
    if not years:
        return None
    folder = f"{FOLDER}/{outcome}/{group}" if group else f"{FOLDER}/{outcome}"
    files = {year: (f"{folder}/{year}.js", f"{FOLDER}/needs-{year}.js") for year in years}
    opens_on = next((year for year in years if year in site.config.years.scored), years[0])
    return Topic(outcome, group, label, opens_on, files)
