"""The contest under one choice about race. Its tables have a column per candidate."""

from collections.abc import Sequence

from analysis.arithmetic import HIGHER, LOWER
from analysis.bakeoff import benchmark
from analysis.bakeoff.candidates import RANKED, Candidate
from analysis.bakeoff.contest import Contest
from analysis.bakeoff.orthogonality import FACTORS, SHOWN_ONLY
from analysis.bakeoff.statistic import IN_WORDS, Criterion
from schoolpeers.formats import known, number, ordinal, percent, upper_first
from schoolpeers.pages.methodology.results import PATH, bakeoff_of
from schoolpeers.pages.site import Site
from schoolpeers.pages.tables import decimals, percents, table
from schoolpeers.pages.words import MODELS
from schoolpeers.views import methodology as views
from schoolpeers.views.table import Cell, Column, Link, Table

HEADINGS = {
    Candidate.RAW: "Raw rate",
    Candidate.PEERS: "(a) Peers",
    Candidate.OFFICIAL: "(b) Official",
    Candidate.RESIDUAL: "(c) Model",
    Candidate.LAGGED: "(d) Lagged",
}
TITLES = dict(zip(Criterion, ("Stability", "Lean", "Overlap", "Official", "Clarity"), strict=True))
ENDS = {HIGHER: "Tenth with most absence", LOWER: "Tenth with least"}
CORRELATION, POINTS = Column("", "number", 2), Column("", "signed", 1)


def contest_view(site: Site, race: bool) -> views.Contest:
    bakeoff = bakeoff_of(site)
    contest, decision = bakeoff.contests[race], bakeoff.contests[race].decision
    model = f", {MODELS[race]} in (c) and (d)" if bakeoff.has_race else ""

    def by_candidate(caption: str, first: str, rows: list[list[Cell]]) -> Table:
        headings = [HEADINGS[each] for each in contest.present]
        return table(caption + model, [first, *decimals(2, *headings)], rows)

    def official(caption: str, name: str, column: Column = CORRELATION) -> Table:
        entered = [each for each in RANKED if each in contest.present]
        bands = sorted(set(bakeoff.official["grade_band"]))
        names = {upper_first(site.label(band)): benchmark.band_name(name, band) for band in bands}
        columns = [column._replace(heading=HEADINGS[each]) for each in entered]
        rows = _means(contest, entered, {"All schools": name} | names)
        return table(caption + model, ["Grades", *columns], rows)

    factors = {upper_first(_factor(site, each)): each for each in FACTORS}
    factors |= {f"{upper_first(site.label(each))}*": each for each in SHOWN_ONLY}
    has_lean = contest.is_scored(Criterion.ORTHOGONALITY)
    leans = _means(contest, contest.present, factors) if has_lean else []
    expectations = [
        official("Correlation with the official comparison figure", benchmark.EXPECTED),
        official("Mean points above the official comparison figure", benchmark.DIFFERENCE, POINTS),
    ]
    is_biased = contest.fails(Candidate.RESIDUAL, Criterion.ORTHOGONALITY)
    failed = contest.strongest_lean(Candidate.RESIDUAL) if is_biased else ""
    return views.Contest(
        model=MODELS[race],
        recommendation=bakeoff.recommendations[race],
        scores=by_candidate("The contest over the scored years", "Criterion", _scores(contest)),
        stability=by_candidate("Correlation with the year before", "Year", _stability(contest)),
        lean=by_candidate("Correlation with each factor", "Factor", leans),
        overlaps=overlaps(contest, f"Schools that two measures share{model}"),
        official_gaps=official("Correlation of gaps with the official gap", benchmark.GAPS),
        official_expectations=expectations,
        has_lagged=Candidate.LAGGED in contest.present,
        lagged_is_unstable=contest.fails(Candidate.LAGGED, Criterion.STABILITY),
        untested_factors=[
            _factor(site, f) for f in FACTORS if not known(contest.mean(Candidate.RAW, f))
        ],
        failed_factor=failed and _factor(site, failed),
        failed_on_region=failed == "region",
        out=[
            (f"({each})", _failures(contest, each))
            for each in RANKED
            if decision.failures.get(each)
        ],
        unproven=[f"({each})" for each in decision.unproven],
        rounds=[
            views.Round(
                IN_WORDS[step.criterion],
                [f"({each}) {_exact_score(contest, each, step.criterion)}" for each in step.before],
                [f"({each})" for each in step.after],
            )
            for step in decision.rounds
        ],
        winner=f"({decision.winner})" if decision.winner else "",
    )


def overlaps(contest: Contest, caption: str) -> Table:
    shares: dict[str, list[Cell]] = {}
    for (one, other, _), share in contest.overlaps().items():
        shares.setdefault(f"({one}) and ({other})", []).append(100 * share)
    rows: list[list[Cell]] = [[pair, *ends] for pair, ends in shares.items()]
    return table(caption, ["Measures", *percents(*ENDS.values())], rows)


def _factor(site: Site, factor: str) -> str:
    name = site.label(factor.removeprefix("log_"))
    return name.lower() if factor == "region" else name


def _means(contest: Contest, shown: Sequence[Candidate], names: dict[str, str]) -> list[list[Cell]]:
    """A row for each of the statistics in `names` that some candidate has."""
    rows = {title: [contest.mean(each, name) for each in shown] for title, name in names.items()}
    return [[title, *means] for title, means in rows.items() if any(map(known, means))]


def _scores(contest: Contest) -> list[list[Cell]]:
    def cell(candidate: Candidate, criterion: Criterion) -> Cell:
        score = contest.score(candidate, criterion)
        if not contest.is_scored(criterion) or not known(score):
            return None
        if contest.fails(candidate, criterion):
            return f"{number(score, 2)} fails"
        if criterion is Criterion.INTERPRETABILITY:
            return ordinal(score)
        return percent(100 * score) if criterion is Criterion.AGREEMENT else score

    rows: list[list[Cell]] = [
        [
            Link(title, f"{PATH}#{criterion.name.lower()}"),
            *(cell(each, criterion) for each in contest.present),
        ]
        for criterion, title in TITLES.items()
    ]
    results = map(contest.decision.result, contest.present)
    return [*rows, ["Result", *results]] if contest.decision.failures else []


def _stability(contest: Contest) -> list[list[Cell]]:
    pairs = contest.yearly[contest.yearly["criterion"] == Criterion.STABILITY]
    cells = {
        (candidate, year): value if scored else f"{number(value, 2)}*"
        for candidate, _, _, year, value, scored in pairs.itertuples(index=False)
    }
    years = sorted(set(pairs["year"])) if contest.is_scored(Criterion.STABILITY) else []
    return [[year, *(cells.get((each, year)) for each in contest.present)] for year in years]


def _failures(contest: Contest, candidate: Candidate) -> list[str]:
    failed = contest.decision.failures[candidate]
    return [f"{IN_WORDS[each]} ({number(contest.score(candidate, each), 3)})" for each in failed]


def _exact_score(contest: Contest, candidate: Candidate, criterion: Criterion) -> str:
    if not known(score := contest.score(candidate, criterion)):
        return "has no score"
    is_rank = criterion is Criterion.INTERPRETABILITY
    return f"comes {ordinal(score)}" if is_rank else f"scores {number(score, 3)}"
