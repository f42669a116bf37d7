"""What becomes of the plausibility checks' findings: a stop, a notice, or `[[accepted]]`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

import tomlkit

from analysis.breaks import GROUP, Break
from analysis.outcome import ABSENCE
from analysis.tables import Mark, Tables
from schoolpeers.folder import plausibility
from schoolpeers.folder.config import Config, Note
from schoolpeers.folder.config_file import FILE, place
from schoolpeers.folder.plausibility import CHECKS, Check, Evidence, Finding
from schoolpeers.folder.problems import SHOWN_OF_A_KIND, Problems, quoted
from schoolpeers.folder.summaries import BENCHMARK, DEMOGRAPHICS, figures_of, is_absence, summarise
from schoolpeers.folder.table import Table
from schoolpeers.folder.total_rows import school_years

_BREAKS = (plausibility.changed_definition, plausibility.repeated_year)
_ZEROS = (plausibility.zeros, plausibility.scattered_zeros)


@dataclass(frozen=True)
class Accepted:
    """Findings about one set of schools that the newsroom has looked into, and its reason."""

    reason: str
    findings: tuple[str, ...]
    """As `[[accepted]]` names them."""
    years: tuple[str, ...]
    """Empty where it is of every year. So too for schools, outcomes and groups."""
    school_ids: tuple[str, ...]
    outcomes: tuple[str, ...]
    groups: tuple[str, ...]
    where: str
    """Its schools in words, such as `district 12`. Empty for all."""

    def note(self) -> Note:
        about = ", ".join(filter(None, [self.where, *self.years]))
        return Note(
            text=f"On the figures for {about}: {self.reason}" if about else self.reason,
            years=self.years,
            school_ids=self.school_ids,
            outcomes=self.outcomes,
            groups=self.groups,
        )


@dataclass(frozen=True)
class _KeyedFinding:
    key: str
    """How `[[accepted]]` names it. Folders store this, so its form must not change."""
    finding: Finding
    check: Check


def check_plausibility(
    config: Config, tables: Tables, files: dict[str, str], schools: Table, problems: Problems
) -> tuple[Config, Tables, tuple[Accepted, ...]]:
    """Report the findings that are not accepted, and add the breaks and notes of those that are.

    The tables come back without their lone zeros. `files`, by table, and `schools` let a message
    name its file and row."""
    figures = dict(figures_of(tables))
    summaries = summarise(figures, len(tables.schools), config.years)
    data = Evidence(config, tables, figures, summaries, school_years(tables))
    keys = {key for entry in config.accepted for key in entry.findings}
    found = {named.key: named for named in _findings(data, keys)}
    unaccepted = [named for key, named in found.items() if key not in keys]
    for zeros in (found[key] for key in found.keys() & keys if found[key].check in _ZEROS):
        unaccepted = _apart_from(zeros.finding, unaccepted, data)
    _report(unaccepted, partial(_line, files, schools), problems)

    accepted, breaks = [], []
    for number, entry in enumerate(config.accepted):
        for key in sorted(set(entry.findings) - found.keys()):
            problems.notices.append(
                f"{place('accepted', number)}: there is no finding {quoted(key)}, so it is ignored."
            )
        named = [found[key] for key in sorted(found.keys() & entry.findings)]
        named.sort(key=lambda each: _place(each.finding))
        for _, together in groupby(named, key=lambda each: _place(each.finding)):
            accepted.append(_accepted(entry.reason, list(together), data))
        breaks += [
            Break(n.finding.measure, n.finding.year, frozenset(_school_ids(n.finding, data)))
            for n in named
            if n.check in _BREAKS
        ]
    notes = (*config.notes, *(each.note() for each in accepted))
    years = config.years.with_breaks(breaks)
    config = config.model_copy(update={"years": years, "notes": notes})
    lone_zeros = [named.finding for named in unaccepted if named.check is plausibility.lone_zero]
    return config, _without(lone_zeros, tables), tuple(accepted)


def _apart_from(zeros: Finding, found: list[_KeyedFinding], data: Evidence) -> list[_KeyedFinding]:
    """Without the lone zeros that are among these accepted ones."""
    ids = _school_ids(zeros, data) if zeros.part else data.tables.schools["school_id"]
    covered = {(plausibility.lone_zero, zeros.measure, zeros.year, each) for each in ids}
    return [
        n
        for n in found
        if (n.check, n.finding.measure, n.finding.year, n.finding.name) not in covered
    ]


def _without(zeros: list[Finding], tables: Tables) -> Tables:
    rows = tables.demographics.copy(deep=False)
    for share, year in {(zero.measure, zero.year) for zero in zeros}:
        ids = [zero.name for zero in zeros if (zero.measure, zero.year) == (share, year)]
        lone = rows["school_id"].isin(ids) & (rows["year"] == year)
        rows[share] = rows[share].mask(lone)
        rows[f"{share}_mark"] = rows[f"{share}_mark"].mask(lone, Mark.MISSING.value)
    return replace(tables, demographics=rows)


def _findings(data: Evidence, accepted: set[str]) -> Iterator[_KeyedFinding]:
    """Each fault once: not again for each district, nor as a jump to the year after."""
    unexplained: set[tuple[str, str]] = set()
    for check in CHECKS:
        whole: set[tuple[str, str]] = set()
        new: set[tuple[str, str]] = set()
        for finding in check(data):
            measure, year = figure = finding.measure, finding.year
            causes = {figure, (measure, finding.earlier)}
            # A group or a benchmark is judged by the school's absence, so both seem wrong at once.
            follows_absence = is_absence(measure) and measure != ABSENCE
            if follows_absence and check is plausibility.inverted and (ABSENCE, year) in new:
                continue
            is_said = measure and (figure in whole or causes & unexplained)
            # A lone zero is mended, and not only reported, so none may be passed over.
            if is_said and check is not plausibility.lone_zero:
                continue
            about = ", ".join(filter(None, [measure, year, _place(finding)]))
            key = ": ".join(filter(None, [check.__name__.replace("_", " "), about]))
            yield _KeyedFinding(key, finding, check)
            if not finding.part:
                whole.add(figure)
            if key not in accepted and (finding.stops or not data.is_compared(measure, year)):
                new.add(figure)
        unexplained |= new


def _report(found: list[_KeyedFinding], line: Callable[[Finding], str], problems: Problems) -> None:
    """One message for the findings that a check has of one set of schools."""
    kinds: dict[tuple[Check, bool], dict[str, list[_KeyedFinding]]] = {}
    for named in found:
        places = kinds.setdefault((named.check, named.finding.stops), {})
        places.setdefault(_place(named.finding), []).append(named)
    for (check, stops), places in kinds.items():
        has_effect = stops or check is plausibility.lone_zero
        said = problems.errors if stops else problems.notices
        for together in list(places.values())[:SHOWN_OF_A_KIND]:
            lines = [line(named.finding) for named in together[:SHOWN_OF_A_KIND]]
            if more := len(together[SHOWN_OF_A_KIND:]):
                lines.append(f"({more:,} more like this)")
            to_paste = _to_paste(together) if has_effect else ""
            said.append("\n  ".join([*lines, CHECKS[check]]) + to_paste)
        if more := len(list(places)[SHOWN_OF_A_KIND:]):
            said[-1] += f"\n  ({more:,} more like this, in other places)"
            problems.unshown += more if stops else 0


def _line(files: dict[str, str], schools: Table, finding: Finding) -> str:
    measure, table = finding.measure, _table(finding.measure)
    if finding.part == "school_id" and not measure:
        row = schools.values["school_id"].eq(finding.name).idxmax()
        return f"{files[table]}, row {row}, school_id {finding.name}: {finding.seen}."
    named = "" if measure in (ABSENCE, table) else measure
    about = ", ".join(filter(None, [files[table], named, finding.year, _place(finding)]))
    return f"{about}: {'for chronic absence, ' if measure == ABSENCE else ''}{finding.seen}."


def _table(measure: str) -> str:
    if measure in DEMOGRAPHICS:
        return "demographics"
    if measure.startswith((GROUP, BENCHMARK)):
        return "groups" if measure.startswith(GROUP) else "benchmark"
    if measure in ("totals", "group_totals"):
        return measure
    return {"": "schools", ABSENCE: "attendance"}.get(measure, "outcomes")


def _to_paste(together: list[_KeyedFinding]) -> str:
    keys = tomlkit.item([named.key for named in together]).multiline(len(together) > 1)
    return (
        f"\n  If it is right as it stands, add these lines to the end of {FILE}, with a reason for"
        f' the site to print:\n\n[[accepted]]\nfindings = {keys.as_string()}\nreason = ""\n'
    )


def _accepted(reason: str, together: list[_KeyedFinding], data: Evidence) -> Accepted:
    findings = [named.finding for named in together]
    first, measures = findings[0], {finding.measure for finding in findings}
    # Who a school's students are bears on every outcome.
    is_general = bool(measures & {"", *DEMOGRAPHICS})
    outcomes = {m if m in data.config.outcomes else ABSENCE for m in measures}
    groups = [m.removeprefix(GROUP) for m in sorted(measures) if m.startswith(GROUP)]
    names = data.tables.schools.set_index("school_id")["name"]
    return Accepted(
        reason=reason,
        findings=tuple(named.key for named in together),
        years=tuple(sorted({f.year for f in findings})) if "" not in measures else (),
        school_ids=_school_ids(first, data),
        outcomes=() if is_general else tuple(sorted(outcomes)),
        groups=tuple(groups) if len(groups) == len(measures) else (),
        where=names[first.name] if first.part == "school_id" else _place(first),
    )


def _school_ids(finding: Finding, data: Evidence) -> tuple[str, ...]:
    if not finding.part:
        return ()
    rows = data.tables.schools
    if finding.part == "source":
        rows = data.tables.groups if finding.measure.startswith(GROUP) else data.tables.attendance
        rows = rows[rows["year"] == finding.year]
    return tuple(rows.loc[rows[finding.part] == finding.name, "school_id"].unique())


def _place(finding: Finding) -> str:
    return f"{finding.part.replace('_', ' ')} {finding.name}".strip()
