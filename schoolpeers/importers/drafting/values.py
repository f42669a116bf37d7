"""Guessing from a sheet's values: its groups, its marks, and why a school has several rows."""

import pandas as pd

from analysis.tables import EVERYONE, Mark
from schoolpeers.folder import cells
from schoolpeers.folder.small_shares import may_hide_nearly_all
from schoolpeers.importers.drafting import lexicon
from schoolpeers.importers.drafting.headers import Found, NumberHeader
from schoolpeers.importers.drafting.sample import Guess, Sample, question
from schoolpeers.importers.drafting.texts import FEW_VALUES
from schoolpeers.importers.recipes import marks
from schoolpeers.importers.recipes.facts import RARE, REMARK, is_percent
from schoolpeers.importers.recipes.model import ENROLLMENT, RATE, SIZES, STUDENTS, Conventions
from schoolpeers.importers.recipes.shares import OTHER_RACES, RACES
from schoolpeers.importers.report import some

_TOO_FEW = r"tfs|too few.*"
_WHOLE = r"all\b.*|total|end of year|full year|final|fy"
LIMITS = range(3, 31)
"""The sizes under which publishers hide a group."""
NEARLY_ALL = 0.95


def guess_groups(sample: Sample, found: Found) -> None:
    """The groups in a column of them. Of two names for one group in one year, the first is used."""
    if "group" not in sample.columns:
        return
    texts = sample.rows[sample.columns["group"]]
    dated = sample.rows.get(sample.columns.get("year", ""), texts.str[:0])
    taken: set[tuple[str, str]] = set()
    for name, years in dated.groupby(texts, sort=False).unique().items():
        group = lexicon.group_named(str(name))
        if group and taken.isdisjoint(own := {(group, year) for year in years}):
            sample.add_group(group, str(name))
            taken |= own
        elif cells.grade(str(name)) in ("", EVERYONE):
            sample.unknown_groups.add(str(name))
    sizes = found.get(STUDENTS) or found.get(ENROLLMENT)
    if EVERYONE not in sample.groups and sizes and (name := _largest(sample, sizes[0].header)):
        sample.add_group(EVERYONE, name)
        sample.unknown_groups.remove(name)


def _largest(sample: Sample, header: str) -> str:
    """The one unknown group that every school has, and that no other outnumbers; or ""."""
    rows = sample.rows
    sizes = _exact(cells.counts(rows[header]))
    school = rows.groupby(_key(sample, "grade")).ngroup()[sizes.notna()]
    most = school[sizes == sizes.groupby(school).transform("max")]
    wins = most.groupby(rows[sample.columns["group"]]).nunique()
    names = sample.unknown_groups.intersection(wins.index[wins == school.nunique()])
    return names.pop() if len(names) == 1 and not lexicon.has(min(names), "not|non") else ""


def guess_repeats(sample: Sample, found: Found) -> None:
    """Rows that share their school, year, group and grade differ by something, or are parts."""
    if (grade := sample.columns.get("grade")) and EVERYONE not in map(
        cells.grade, sample.rows[grade].unique()
    ):
        del sample.columns["grade"], sample.table["grade"]
        sample.columns["part"] = grade
    numbers = {column.header for own in found.values() for column in own}
    for header in sample.free_headers():
        before, values = _repeats(sample), sorted(sample.values(header))
        splits = header not in numbers and 1 < len(values) <= FEW_VALUES
        if before > 0.1 and splits and _repeats(sample, header) < before * 0.9:
            whole = [value for value in values if lexicon.says(value, _WHOLE)]
            asked = question(f"Which one of {', '.join(values)} is wanted?").value
            kept = sample.table["keep"].value if "keep" in sample.table else {}
            why = f"A school has a row for each {header}: {', '.join(values)}."
            sample.table["keep"] = Guess(kept | {header: whole[:1] or asked}, why)
            sample.rows = sample.rows[sample.rows[header] == (whole or values)[0]]
    if (share := _repeats(sample)) and found.keys() & {STUDENTS, ENROLLMENT}:
        if share < 0.1 or "part" in sample.columns:
            why = "Some schools have several rows in a year, which are taken for parts of them."
            sample.table["add_rows"] = Guess(True, why)
        else:
            sample.table["add_rows"] = question(
                "Schools have several rows a year. If those are parts, to be added up, write true;"
                " if not, write false, and pick the rows with keep."
            )


def _repeats(sample: Sample, *more: str) -> float:
    rows = sample.rows.drop_duplicates()
    return float(rows.duplicated([*_key(sample, "group", "grade"), *more]).mean())


def _key(sample: Sample, *more: str) -> list[str]:
    ids = sample.table["school_id"].value.split(" + ") if "school_id" in sample.table else []
    keys = ("year", *more) if ids else ("district_id", "district", "year", *more)
    return [*ids, *(sample.columns[key] for key in keys if key in sample.columns)]


def guess_marks(sample: Sample, found: Found) -> None:
    strays: set[str] = set()
    for key, own in found.items():
        texts = pd.concat([sample.rows[c.header] for c in _latest(own)], ignore_index=True)
        read = marks.read_cells(texts, Conventions(), percent=is_percent(key))
        odd = texts[read["mark"] == cells.UNREADABLE]
        is_remark = odd.str.match(REMARK).astype(bool)
        strays |= set(odd[~is_remark] if is_remark.sum() <= RARE * len(texts) else odd)
    if strays:
        why = "These are no numbers. If one means a small group or nobody, move it to that key."
        sample.table["missing"] = Guess(sorted(strays)[:FEW_VALUES], why)
    for key in filter(found.__contains__, SIZES):
        sizes = _sizes(sample, found, key)
        _hidden(sample, sizes, is_percent(key))
        if EVERYONE in sizes and not is_percent(key):
            _nobody(sample, sizes)


def guess_bounds_column(sample: Sample, found: Found) -> None:
    """A column of remarks, such as `Suppression`, that has a bound where the rate has nothing."""
    if RATE not in found:
        return
    has_rate = cells.numbers(sample.rows[found[RATE][0].header])["value"].notna()
    for header in sample.free_headers() if not has_rate.all() else []:
        texts = sample.rows[header]
        parsed = cells.numbers(texts)
        is_bound = parsed["mark"].isin([Mark.ABOVE, Mark.BELOW]) & parsed["percent"]
        others = parsed["value"].notna() & (has_rate | ~is_bound)
        is_remark = parsed["mark"] == cells.UNREADABLE
        if is_bound.any() and not others.any() and texts[is_remark].nunique() <= FEW_VALUES:
            rate = sample.table[RATE]
            why = f"{rate.why} {header} has a bound where the rate is left out."
            sample.table[RATE] = Guess([*rate.value, header], why)
            idle = set(texts[is_remark & has_rate])
            for key, remarks in (("missing", idle), ("hidden", set(texts[is_remark]) - idle)):
                if remarks:
                    known = sample.table.get(key, Guess([], f"A remark in {header}."))
                    sample.table[key] = Guess([*known.value, *sorted(remarks)], known.why)


def _latest(columns: list[NumberHeader]) -> list[NumberHeader]:
    latest = max(column.year for column in columns)[:4]
    return [column for column in columns if column.year.startswith(latest)]


def _sizes(sample: Sample, found: Found, key: str) -> pd.DataFrame:
    """As text, with a column for each group; NaN where a school has no row for it."""
    own = _latest(found[key])
    if "group" not in sample.columns:
        named = {c.group or EVERYONE: c.header for c in own if c.group or not c.name}
        return sample.rows[list(named.values())].set_axis(list(named), axis="columns")
    rows = sample.rows
    if "grade" in sample.columns:
        rows = rows[cells.each_distinct(rows[sample.columns["grade"]], cells.grade) == EVERYONE]
    ours = {name: group for group, names in sample.groups.items() for name in names}
    rows = rows.assign(ours=rows[sample.columns["group"]].map(ours)).dropna(subset="ours")
    rows = rows.drop_duplicates([*_key(sample), "ours"])
    return rows.pivot(index=_key(sample), columns="ours", values=own[0].header)


def _hidden(sample: Sample, sizes: pd.DataFrame, are_shares: bool) -> None:
    groups = sizes.drop(columns=EVERYONE, errors="ignore")
    texts = pd.Series(groups.to_numpy().ravel(), dtype=object).dropna()
    parsed = cells.numbers(texts)
    hidden = sorted(set(texts[parsed["mark"] == Mark.SUPPRESSED]))
    least = parsed["value"][(parsed["mark"] == Mark.PUBLISHED) & (parsed["value"] > 0)].min()
    if not hidden:
        return
    if are_shares or least not in LIMITS:
        sample.table["hidden_under"] = question(
            f"Some groups' sizes are hidden ({some(hidden)}). If that means under so many students,"
            " write the number; if not, delete this line."
        )
        return
    why = f"Some groups' sizes are hidden ({some(hidden)}), and the least published is {least:.0f}."
    sample.table["hidden_under"] = Guess(int(least), why)
    if too_few := [mark for mark in hidden if lexicon.says(mark, _TOO_FEW)]:
        sample.table["small"] = Guess(too_few, "It stands for too few students.")
    elif _may_be_nearly_all(sizes, hidden):
        sample.table["hidden_under"] = question(
            f"{why} They may be of a few students, or of all but a few. If the publisher's notes"
            " give a size under which a group is hidden, write it; if not, delete this line."
        )


def _may_be_nearly_all(sizes: pd.DataFrame, hidden: list[str]) -> bool:
    """Whether each group that has one of these marks may be all but a few of its school."""
    counts = sizes.fillna("").apply(lambda texts: _exact(cells.counts(texts)))
    students = counts.reindex(columns=[EVERYONE])[EVERYONE]
    shares = 100 * counts.div(students, axis="index")
    marked = sizes.columns[sizes.isin(hidden).any()].difference([EVERYONE])
    return all(may_hide_nearly_all(shares, students, group) for group in marked)


def _exact(parsed: pd.DataFrame) -> pd.Series:
    return parsed["value"].where(parsed["mark"] == Mark.PUBLISHED)


def _nobody(sample: Sample, sizes: pd.DataFrame) -> None:
    """A blank, a dash or an absent row is nobody if the races add up to the school without it."""
    races = sizes.filter([*RACES, *OTHER_RACES]).fillna("no row")
    if races.empty:
        return
    values = races.apply(lambda race: cells.counts(race)["value"].mask(race.str.contains("<")))
    adds_up = values.sum(axis="columns") == cells.counts(sizes[EVERYONE])["value"]
    gaps = pd.Series(races.to_numpy()[values.isna().to_numpy()], dtype=object).unique()
    zeros = []
    for mark in gaps:
        alone = (races == mark).any(axis=1) & ((races == mark) | values.notna()).all(axis=1)
        alone &= values.notna().any(axis=1)
        is_hidden = cells.numbers(pd.Series([mark]))["mark"].isin([Mark.SUPPRESSED, Mark.BELOW])[0]
        if not is_hidden and alone.sum() >= 3 and adds_up[alone].mean() >= NEARLY_ALL:
            zeros.append(mark)
    why = "Where a race has this, the others add up to the whole school."
    if written := [mark for mark in zeros if mark != "no row"]:
        sample.table["nobody"] = Guess(written, why)
        if "missing" in sample.table:
            rest = [mark for mark in sample.table["missing"].value if mark not in written]
            sample.table["missing"] = Guess(rest, sample.table["missing"].why)
    if "no row" in zeros:
        sample.table["no_row"] = Guess("nobody", why.replace("this", "no row"))
    elif sizes.isna().any(axis="columns").mean() > 1 - NEARLY_ALL:
        sample.table["no_row"] = question(
            "Some schools have no row for a group. Does that mean nobody, hidden (for being small)"
            " or missing?"
        )
