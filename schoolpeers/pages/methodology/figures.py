"""The memo's figures, all under the model that the pages use. Each is None without its data."""

from typing import Any

from analysis.arithmetic import HIGHER, LOWER
from analysis.bakeoff.candidates import NAMES, REGRESSIONS, Candidate
from analysis.bakeoff.outcome_totals import outcome_totals
from analysis.outcome import ABSENCE
from analysis.settings import shift_year
from schoolpeers.figures.bars import Bar, Bars
from schoolpeers.figures.lines import Colour
from schoolpeers.figures.vega import draw
from schoolpeers.formats import as_set, count, listed, number, percent, points, upper_first
from schoolpeers.pages.methodology import charts, contest
from schoolpeers.pages.methodology.results import bakeoff_of, checks_of, race_of, range_groups
from schoolpeers.pages.site import Site
from schoolpeers.pages.tables import decimals, percents, school_counts, table
from schoolpeers.pages.warnings import provisional_note
from schoolpeers.pages.words import MODELS, READINGS, percent_span, sentences, year_name
from schoolpeers.views.figure import Figure
from schoolpeers.views.links import chart_path

COLOURS: dict[str, Colour] = {HIGHER: "second", LOWER: "accent"}


def need(site: Site) -> Figure | None:
    if not (link := bakeoff_of(site).need_link):
        return None
    year, name = site.config.years.latest, site.label(link.share)
    schools = site.shown.facts.adjusted[year]
    tied = f"Absence tends to be {link.side} where {name} is higher"
    return _figure(
        site,
        "need",
        tied if link.side else f"Absence is only loosely tied to {name} here",
        f"{count(len(schools), 'school')} in {year}. A darker dot is several schools."
        " A share that is a bound, or is filled in, is drawn at the value used for it.",
        charts.need(schools[link.share], schools["rate"], upper_first(name)),
        description=f"Chronic absence against {name}, a dot per school."
        f" The correlation is {number(link.correlation, 2)}.",
    )


def funnel(site: Site) -> Figure | None:
    checks, year = checks_of(site), site.config.years.latest
    if checks.funnel is None or checks.coverage is None:
        return None
    flagged = [percent(100 - held) for held in checks.coverage.query("kind == 'students'").z_holds]
    limits = [points(limit) for limit in checks.funnel["limit"]]
    return _figure(
        site,
        "funnel",
        f"The model flags {flagged[0]} of the smallest schools and {flagged[-1]} of the largest",
        "Those shares are for the smallest and largest fifth, over all scored years. Dots are"
        f" schools in {year}. The dashed lines mark where a flag begins at the average rate.",
        charts.funnel(site.shown.model.fits[year].scores, checks.funnel, site.palette),
        description="Each school’s gap against its size. At the average rate, a flag takes a gap"
        f" of {limits[0]} at the smallest school and {limits[-1]} at the largest.",
    )


def stability(site: Site) -> Figure | None:
    race, model = race_of(site), site.shown.model
    pair, lagged = map(bakeoff_of(site).contests[race].latest_stability, REGRESSIONS)
    if not pair:
        return None
    year, before = pair[0], shift_year(pair[0], -1)
    headline = f"From {before} to {year}, (c) correlates at {number(pair[1], 2)}"
    panels = {"(c) Gap from expected": model.scores}
    if lagged and lagged[0] == year:
        headline += f" and (d) at {number(lagged[1], 2)}"
        panels["(d) Lagged gap"] = model.lagged
    note = f"Each school’s z, {MODELS[race]}. A stable measure lies along a rising diagonal."
    return _figure(site, "years", headline, note, charts.year_against_year(panels, before, year))


def overlap(site: Site) -> Figure | None:
    found = bakeoff_of(site).contests[race_of(site)]
    if not (rows := contest.overlaps(found, "Schools that two measures share")):
        return None
    ends = {HIGHER: "most", LOWER: "least"}
    bars = [
        Bar(f"({one}) and ({other}), {ends[end]}", share, percent(100 * share), colour=COLOURS[end])
        for (one, other, end), share in found.overlaps().items()
    ]
    letters = [f"({each}) is the {NAMES[each]}" for each in found.present if each != Candidate.RAW]
    return _figure(
        site,
        "overlap",
        f"Two measures pick {percent_span([100 * bar.value for bar in bars])} of the same schools",
        f"Here {listed(letters)}. The models are {MODELS[race_of(site)]}. Each is a mean over the"
        " years, and the schools, that both score. Unrelated measures would share about a tenth.",
        Bars(bars, "Shared in the tenth with most absence, and with least"),
        table=rows,
    )


def coverage(site: Site) -> Figure | None:
    if (held := checks_of(site).coverage) is None:
        return None
    method, years = site.config.method, site.shown.outcomes[ABSENCE].scored
    tests = {"range_holds": "Usual range", "z_holds": f"±{as_set(method.z_flag)} of z"}
    rows = range_groups(site, held)[["name", "schools", *tests, "allowed", "met"]]
    rows = rows.assign(
        name=rows["name"].map(upper_first), met=rows["met"].map({True: "passes", False: "misses"})
    )
    holds = rows[["name", *tests]].rename(columns=tests)
    shares = percents(*tests.values(), digits=1)
    return _figure(
        site,
        "coverage",
        f"The usual range holds {percent_span(held['range_holds'])} of each kind of school;"
        f" z holds {percent_span(held['z_holds'])}",
        f"Share of chronic absence rates inside each, in {listed(years)}, by grade band, size and"
        f" expected rate. The dashed line is the aim, {as_set(method.range_coverage)}%.",
        charts.coverage(holds, method.range_coverage, site.palette),
        table=table(
            "Share of rates that each holds",
            ["Group", "Schools", *shares, *decimals(1, "Leeway"), "Test"],
            rows.itertuples(index=False),
        ),
        embed=chart_path("method-coverage"),
    )


def readings(site: Site) -> Figure | None:
    if not (totals := outcome_totals(site.shown.outcomes[ABSENCE], site.shown.facts)):
        return None
    counts = {READINGS[key]: schools for key, schools in totals.readings.items()}
    colours = [COLOURS.get(key, "muted") for key in totals.readings]
    bars, rows = school_counts("Schools with each reading", "Reading", counts, colours)
    year = year_name(site, totals.year)
    return _figure(
        site,
        "readings",
        f"At {percent(totals.directed_share)} of schools, chronic absence is clearly higher or"
        " lower than expected",
        f"The readings of {count(totals.schools, listed(site.sector_names) + ' school')} in {year},"
        f" from each one’s expected rate ({MODELS[race_of(site)]}) and its similar schools.",
        bars,
        table=rows,
        embed=chart_path("method-readings"),
    )


def draw_all(site: Site) -> dict[str, Figure | None]:
    every = (need, funnel, stability, overlap, coverage, readings)
    return {make.__name__: make(site) for make in every}


def _figure(site: Site, name: str, headline: str, note: str, chart: Any, **more: Any) -> Figure:
    drawing = chart if isinstance(chart, Bars) else draw(chart, name, site.palette)
    source = site.credit(site.config.outcomes[ABSENCE].source)
    note = sentences(note, provisional_note(site, site.config.years.latest))
    return Figure(f"method-{name}", headline, note, source, drawing, **more)
