"""An area's other outcomes: a sentence for each, and its trend where years can be compared."""

from analysis.outcome import ABSENCE
from schoolpeers.formats import listed
from schoolpeers.pages.city.areas import Area, Subject
from schoolpeers.pages.city.summary import rate_sentence
from schoolpeers.pages.city.trend import trend_figure
from schoolpeers.pages.site import Site
from schoolpeers.views.city import Finding, Section
from schoolpeers.views.table import Link


def other_outcomes(site: Site, area: Area, with_figures: bool) -> Section | None:
    findings, links, thin = [], [], []
    latest = site.config.years.latest
    for key, results in site.shown.outcomes.items():
        if key == ABSENCE:
            continue
        subject = Subject(site, area, results.outcome)
        if lead := subject.rates.lead:
            trend = trend_figure(subject) if with_figures else None
            findings.append(Finding(rate_sentence(subject, lead), trend))
            path = area.schools_path(key, sort="-rate")
            links.append(Link(f"{results.outcome.name}, by school", path))
        if latest in results.thin_years:
            thin.append(results.outcome.noun)
    missing = (
        f"There is no {latest} sum for {listed(thin, 'or')}: too few schools have an exact figure."
    )
    if not (findings or thin):
        return None
    findings.sort(key=lambda finding: finding.figure is not None)
    return Section(
        "outcomes", "Other outcomes", findings, links=links, missing=missing if thin else ""
    )
