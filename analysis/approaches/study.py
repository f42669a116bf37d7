"""Compare the ten ways of finding similar schools or ranking need."""

from dataclasses import dataclass

import pandas as pd

from analysis.approaches.agreement import Agreement, find_agreement
from analysis.approaches.answers import Answers, answers_by_band, find_answers
from analysis.approaches.catalogue import APPROACHES
from analysis.approaches.cohort import Lacking
from analysis.approaches.contest import Duel
from analysis.approaches.evaluation import Trial, run_trials, score_table
from analysis.approaches.samples import OUTCOMES, draw_samples
from analysis.facts import Facts
from analysis.outcome import ABSENCE
from analysis.panel import present
from analysis.tables import SHARES, Mark


@dataclass(frozen=True)
class Gap:
    """An approach was not run in `years`: it takes `least` of `columns`, and they had fewer."""

    code: str
    years: list[str]
    columns: tuple[str, ...]
    least: int


@dataclass(frozen=True)
class ApproachStudy:
    """Scores by approach. It is public, and holds no value of any one school."""

    scores: pd.DataFrame
    """approach, outcome, grade_band, year, criterion, value, schools."""
    by_cell: pd.DataFrame
    """By criterion, approach, outcome and grade_band: the years' mean, min and max."""
    by_approach: pd.DataFrame
    """The same by criterion and approach, over all outcomes and bands, weighted by schools."""
    overall: Answers | None
    """None where nothing could be scored."""
    by_outcome: dict[str, Answers]
    by_band: dict[str, dict[str, Answers]]
    """By outcome, then grade band."""
    agreement: Agreement | None
    gaps: list[Gap]
    stand_ins: pd.DataFrame
    """By share, the scored school-years that have it (`values`), and of those how many are
    `filled`, `below` a bound or `above` one. `carried` are the filled ones that took the
    school's own share of the year before. `years_without` lists the years that lack it."""
    small_bands: list[str]
    """Bands that were never scored."""
    split_bands: list[str]
    """Bands too large to be clustered whole."""

    @property
    def peers_beaten(self) -> dict[str, Duel]:
        """On absence, the bands in which another grouping wins, which a total can hide."""
        duels = {band: own.grouping_against_peers for band, own in self.by_band[ABSENCE].items()}
        return {band: duel for band, duel in duels.items() if duel and duel.is_won}


def study_approaches(facts: Facts) -> ApproachStudy:
    method, samples = facts.method, draw_samples(facts)
    trials: list[Trial] = []
    gaps = []
    for approach in APPROACHES.values():
        own, lacking = run_trials(approach, samples, method)
        trials += own
        gaps += _gaps(approach.code, lacking)
    scores = score_table(trials)
    of_outcome = {name: [t for t in trials if t.sample.outcome == name] for name in OUTCOMES}
    schools = pd.concat(facts.adjusted[year] for year in facts.years.scored)
    return ApproachStudy(
        scores=scores,
        by_cell=over_years(scores, ["criterion", "approach", "outcome", "grade_band"]),
        by_approach=over_years(scores, ["criterion", "approach"]),
        overall=find_answers(trials, method) if trials else None,
        by_outcome={name: find_answers(own, method) for name, own in of_outcome.items() if own},
        by_band={name: answers_by_band(own, method) for name, own in of_outcome.items()},
        agreement=find_agreement(trials),
        gaps=gaps,
        stand_ins=_stand_ins(facts),
        small_bands=sorted(set(schools["grade_band"]) - {s.grade_band for s in samples}),
        split_bands=sorted(
            {s.grade_band for s in samples if len(s.cohort) > method.approach_block_schools}
        ),
    )


def over_years(scores: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    weighted = scores.assign(total=scores["value"] * scores["schools"])
    years = weighted.groupby([*keys, "year"], sort=False)[["total", "schools"]].sum()
    totals = years.groupby(keys, sort=False).sum()
    spread = (years["total"] / years["schools"]).groupby(keys, sort=False).agg(["min", "max"])
    return spread.assign(mean=totals["total"] / totals["schools"]).reset_index()


def _gaps(code: str, lacking: dict[str, Lacking]) -> list[Gap]:
    years: dict[tuple[tuple[str, ...], int], list[str]] = {}
    for year, lack in lacking.items():
        years.setdefault((lack.columns, lack.least), []).append(year)
    return [Gap(code, own, columns, least) for (columns, least), own in years.items()]


def _stand_ins(facts: Facts) -> pd.DataFrame:
    scored = {year: facts.adjusted[year] for year in facts.years.scored}
    rows = {}
    for share in SHARES:
        having = [year for year, schools in scored.items() if present(schools, (share,))]
        marks = [mark for year in having for mark in scored[year][f"{share}_mark"].tolist()]
        rows[share] = {
            "values": len(marks),
            "filled": marks.count(Mark.MISSING) + marks.count(Mark.SUPPRESSED),
            "carried": sum(int(scored[year][f"{share}_carried"].sum()) for year in having),
            "below": marks.count(Mark.BELOW),
            "above": marks.count(Mark.ABOVE),
            "years_without": [year for year in scored if year not in having],
        }
    return pd.DataFrame.from_dict(rows, orient="index")
