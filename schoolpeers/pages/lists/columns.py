"""The figures that each list prints. The page, its download and its key all read these."""

import re

from schoolpeers.formats import NOTHING, as_set, listed, number, percent, published, signed
from schoolpeers.pages.lists.listed import Listed
from schoolpeers.pages.site import Site
from schoolpeers.pages.words import READINGS, year_name
from schoolpeers.release.checkpoint import Entry
from schoolpeers.views.lists import Column, Value

COHERENCE = "cohorts_agreeing, cohorts, cohort_direction"
HOW_SURE = "choices_staying, choices_tried, dropped"
RATES = ("rate_YEAR", "expected", "baseline", "peak", "endpoint")
COUNTS = ("students", "decile", "cohorts_resized")


def meanings(site: Site) -> dict[str, str]:
    """By key, where YEAR stands for any year."""
    years, method = site.config.years, site.config.method
    span = f"from {years.scored[0]} to {years.latest}"
    start = years.composition_start or "the first year compared"
    return {
        "rate_YEAR": "The school’s own rate, as a percentage.",
        "expected": "The rate expected in the latest year, at a school of its students and type.",
        "reading": "The headline of the school’s page: higher, lower, mixed or no clear difference."
        " It is about the latest year alone, and weighs similar schools as well as the expected"
        " rate, so a listed school can read mixed or no clear difference.",
        "gap_YEAR": "The rate less the expected rate, in percentage points.",
        "official_gap_YEAR": "The gap from the publisher’s own comparison group, in points, as it"
        " counts them.",
        "poverty": f"Its share of students in {site.label('pct_poverty')}, at last report.",
        "students": "Students counted, or else enrolled, at last report.",
        "decile": "From 1 to 10, where 10 is the highest need. It ranks schools against each"
        " other, so one in a low decile can still have much poverty.",
        "composition_stable": "Whether its size and mix of students have held steady since"
        f" {start}.",
        "rate_change": f"The change in its rate, in points, {span}.",
        "gap_change": f"The change in its gap, in points, {span}. The trend list rests on this.",
        "z_change": "The same change in z, which is the gap over the size of a typical gap.",
        "baseline": "Its rate in the baseline year.",
        "peak": f"Its highest rate in {listed(years.peak) or 'the years before the endpoint'}.",
        "endpoint": f"The mean of its rates in {listed(years.endpoint) or 'the last two years'}.",
        "recovery_gap": "The endpoint less the baseline, in points.",
        "from_composition": "The points of change that go with the change in its students since"
        f" {start}. Any change before that is not in it.",
        "cohort_change": "Its cohorts’ mean change from the year before, in points, less the"
        " typical change for their grades.",
        "cohorts_resized": f"Cohorts whose size changed by over {as_set(method.cohort_churn)}%.",
        COHERENCE: "How many of its cohorts moved the same way, against the typical change for"
        f" their grades. It needs {method.min_transitions} cohorts, which most middle and high"
        " schools lack.",
        HOW_SURE: "Under how many other fair choices of method the school stays on the list, and"
        " those under which it drops off. It is a count, not a probability.",
    }


def columns(own: Listed) -> list[Column]:
    """The raw rate comes before any adjustment. A column that no row has is left out."""
    site, meaning = own.site, meanings(own.site)
    latest = year_name(site, own.scored[-1])
    headings = {
        **_own_headings(own),
        "expected": f"Expected, {latest}",
        "reading": f"Reading, {latest}",
        **{f"gap_{year}": f"Gap from expected, {year_name(site, year)}" for year in own.gap_years},
        **{
            f"official_gap_{year}": f"Official gap, {year_name(site, year)}"
            for year in site.config.years.benchmark
        },
        "poverty": "Poverty",
        "students": "Students",
        "decile": "Need decile",
        "composition_stable": "Stable mix",
        COHERENCE: f"Coherence, {year_name(site, str(site.shown.facts.coherence_year))}",
    }
    given = {key for entry in own.entries.values() for key in entry if entry[key] != ""}
    found = [
        Column(key, heading, meaning[_any_year(key)])
        for key, heading in headings.items()
        if key.partition(",")[0] in given
    ]
    if tried := next(filter(None, own.choices.values()), {}):
        choices = f"{meaning[HOW_SURE]} The choices are: {'; '.join(tried)}."
        found.append(Column(HOW_SURE, "How sure", choices))
    return found


def value(own: Listed, school_id: str, key: str) -> Value:
    entry = own.entries[school_id]
    if key == HOW_SURE:
        choices = own.choices[school_id]
        return Value(_out_of(sum(choices.values()), len(choices)), sum(choices.values()))
    if entry.get(key.partition(",")[0], "") == "":
        return Value(NOTHING, None)
    if key == COHERENCE:
        agreeing, cohorts = int(entry["cohorts_agreeing"]), int(entry["cohorts"])
        text = f"{_out_of(agreeing, cohorts)} {entry.get('cohort_direction', '')}"
        return Value(text.strip(), round(agreeing / cohorts, 3))
    if key == "reading":
        return Value(READINGS[str(entry[key])], list(READINGS).index(str(entry[key])))
    return Value(_printed(entry, key), float(entry[key]))


def _printed(entry: Entry, key: str) -> str:
    figure = float(entry[key])
    if key == "composition_stable":
        return "Yes" if figure else "No"
    if key == "poverty":
        return published(figure, str(entry["poverty_mark"]), 1)
    if _any_year(key) in RATES:
        return percent(figure, 1)
    return number(figure) if key in COUNTS else signed(figure, 2 if key == "z_change" else 1)


def _out_of(some: int, total: int) -> str:
    return f"{some} of {total}".replace(" ", "\N{NO-BREAK SPACE}")


def _any_year(key: str) -> str:
    return re.sub(r"\d{4}-\d\d$", "YEAR", key)


def _own_headings(own: Listed) -> dict[str, str]:
    first, latest = (
        {f"rate_{year}": f"Rate, {year_name(own.site, year)}"}
        for year in (own.scored[0], own.scored[-1])
    )
    if own.kind == "trend":
        changes = {f"{figure}_change": f"Change in {figure}" for figure in ("rate", "gap", "z")}
        return first | latest | changes
    if own.kind == "recovery":
        return {
            "baseline": f"Baseline, {own.span.first}",
            "peak": "Earlier peak",
            "endpoint": "Endpoint",
            "recovery_gap": "Recovery gap",
            "from_composition": "From change in students",
        } | latest
    if own.kind == "coherence":
        moved = f"Cohort change, {year_name(own.site, own.span.last)}"
        return {"cohort_change": moved, "cohorts_resized": "Cohorts resized"} | latest
    return latest
