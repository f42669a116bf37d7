"""Guessing a sheet's columns of numbers, and the years, groups and grades in their headers."""

import re
from collections import defaultdict
from dataclasses import dataclass

import pandas as pd

from analysis.tables import EVERYONE
from schoolpeers.folder import cells
from schoolpeers.importers.drafting import lexicon
from schoolpeers.importers.drafting.lexicon import COUNT, COUNTED, PERCENT, has, only, says
from schoolpeers.importers.drafting.sample import Guess, Sample, question
from schoolpeers.importers.recipes import patterns
from schoolpeers.importers.recipes.model import ABSENT, ENROLLMENT, RATE, SHARE, STUDENTS

_YEAR = re.compile(r"(?<!\d)20[0-4]\d(?: ?[-–/_]? ?(?:20)?\d\d)?(?!\d)")
_ENROLLMENT = r".*\b(?:enr\w*|member\w*|demogr\w*|frpm|frl|lunch|population\w*)\b.*"
LONGEST_NAME = 9
"""In words, of a group or a grade."""
ROWS_TRIED = 5000


@dataclass(frozen=True)
class NumberHeader:
    header: str
    template: str
    """The header, with placeholders for its year and its group or grade."""
    year: str
    group: str
    """Ours; `name` is the publisher's."""
    name: str

    @property
    def rest(self) -> str:
        return re.sub(r"\{\w+\}", " ", self.template)


Found = dict[str, list[NumberHeader]]
"""By the key of the recipe that reads them."""


def guess_numbers(sample: Sample) -> Found:
    columns = [
        _templated(header, wide="group" not in sample.columns)
        for header in sample.free_headers()
        if numbers_in(sample, header).notna().any()
    ]
    by_template = defaultdict(list)
    for column in columns:
        by_template[column.template].append(column)
    found: Found = defaultdict(list)
    subject = _subject(sample)
    for own in by_template.values():
        values = pd.concat([numbers_in(sample, column.header) for column in own]).dropna()
        if key := _key(own[0], bool((values % 1 != 0).any()), subject):
            found[key] += own
    found = _chosen(found, sample)
    for key, own in found.items():
        if totals := _totals(own, columns):
            own[:] = totals + [column for column in own if column.name]
        sample.table[key] = Guess(list(dict.fromkeys(column.template for column in own)))
        for column in own:
            if column.group:
                sample.add_group(column.group, column.name)
    if sample.has_absence:
        _ask_about_complement(sample, found, subject)
    for measure, pattern in lexicon.OUTCOMES.items():
        for column in [c for c in columns if "{g" not in c.template and says(c.rest, pattern)][:1]:
            sample.table[f"outcomes.{measure}"] = Guess([column.template])
    return found


def numbers_in(sample: Sample, header: str) -> pd.Series:
    """The column's exact values, in rows taken evenly from the sheet."""
    texts = sample.rows[header].iloc[:: 1 + len(sample.rows) // ROWS_TRIED]
    parsed = cells.numbers(texts.str.replace(",", ""))
    return parsed["value"].where((parsed["mark"] == "") & (parsed["value"] >= 0))


def _templated(header: str, *, wide: bool) -> NumberHeader:
    text = re.sub(r"[{}*]| \+ ", " ", " ".join(header.split()))
    year = _YEAR.search(text)
    before, after = (text[: year.start()], text[year.end() :]) if year else (text, "")
    found = [_named_run(part, wide) for part in (before, after)]
    template = ("{year}" if year else "").join(part for part, _, _ in found)
    group, name = next(((group, name) for _, group, name in found if name), ("", ""))
    return NumberHeader(header, template, year[0] if year else "", group, name)


def _named_run(text: str, wide: bool) -> tuple[str, str, str]:
    """The text with a placeholder for its longest run of words that is a group or a grade."""
    tokens = lexicon.tokens(text)
    for length in range(min(len(tokens), LONGEST_NAME), 0, -1):
        for first, last in zip(tokens, tokens[length - 1 :], strict=False):
            before, after = text[: first.start()], text[last.end() :]
            run = text[first.start() : last.end()]
            if re.search("[%#]", run) or _splits_a_code(before, run) or _splits_a_code(run, after):
                continue
            group = lexicon.group_named(run) if wide else ""
            is_bare_number = run.isdigit() and run != text.strip()
            if group not in ("", EVERYONE):
                return f"{before}{{group}}{after}", group, run
            if cells.grade(run) not in ("", EVERYONE) and not is_bare_number and "12" not in after:
                return f"{before}{{grade}}{after}", "", run
    return text, "", ""


def _splits_a_code(left: str, right: str) -> bool:
    """`3K` is neither grade 3 nor K."""
    return left[-1:].isdigit() and right[:1].isalpha()


def _subject(sample: Sample) -> str:
    """What says that the sheet is about absence, for headers such as `Count` and `Percent`."""
    about = f"{lexicon.CHRONIC}|{lexicon.PRESENT}"
    for header in sample.free_headers():
        values = sample.values(header)
        found = [value for value in values[:50] if says(value, about)]
        if found and len(values) > 1 and "keep" not in sample.table:
            others = ", ".join(value for value in values[:8] if value != found[0])
            sample.table["keep"] = Guess({header: found[:1]}, f"The column also has {others}.")
            sample.rows = sample.rows[sample.rows[header] == found[0]]
        if found:
            return found[0]
    return next((name for name in sample.names if says(name, about)), "")


def _key(column: NumberHeader, has_decimals: bool, subject: str) -> str:
    rest = column.rest
    is_percent = has(rest, PERCENT) or has_decimals
    if says(rest, lexicon.OTHER_MEASURE):
        return ""
    about_absence = says(rest, f"{lexicon.CHRONIC}|{lexicon.PRESENT}")
    if about_absence or (says(rest, lexicon.ABSENT) and not has(rest, "days?")):
        return RATE if is_percent else STUDENTS if has(rest, f"{COUNTED}|enroll.*") else ABSENT
    if subject and says(rest, "numerator|(?:num )?absent"):
        return ABSENT
    if subject and is_percent and only(rest, PERCENT, "value|school|students?|of"):
        return RATE if rest.strip() or not column.name else ""
    if only(rest, COUNT, COUNTED, PERCENT) and (column.name or rest.strip()):
        if has(rest, PERCENT) or (has_decimals and column.name):
            return SHARE if column.group else ""
        return ENROLLMENT
    return ""


def _chosen(found: Found, sample: Sample) -> Found:
    """Of several columns for one key, those that say it best."""
    for key in found.keys() & {ABSENT, RATE}:
        absent = [column for column in found[key] if not _is_present([column])]
        chronic = [column for column in absent if says(column.rest, lexicon.CHRONIC)]
        found[key] = _best_worded(chronic or found[key], (lexicon.CHRONIC, lexicon.PRESENT))
    if found.keys() >= {ABSENT, RATE} and _is_present(found[ABSENT]) != _is_present(found[RATE]):
        del found[ABSENT if _is_present(found[ABSENT]) else RATE]
    sizes = found.pop(STUDENTS, []) + found.pop(ENROLLMENT, [])
    totals = [column for column in sizes if not column.name]
    parts = [column for column in sizes if column.name]
    said = [*sample.names, *(column.header for column in totals)]
    if found.keys() & {ABSENT, RATE}:
        # A bare "Count" beside a rate may as well be the number who were absent.
        totals = [column for column in totals if not says(column.rest, "count|num|n")]
        found[STUDENTS] = _best_worded(totals, (rf".*\b(?:{COUNTED})\b.*",), one=True) + parts
        if not found[STUDENTS] and RATE not in found:
            del found[ABSENT]
    elif parts or SHARE in found or any(says(text, _ENROLLMENT) for text in said):
        found[ENROLLMENT] = _best_worded(totals, (".*total.*", ".*enroll.*"), one=True) + parts
    counted = {c.group for c in parts if not any("%" in text for text in sample.values(c.header))}
    if totals and {column.group for column in found.get(SHARE, [])} <= counted:
        found.pop(SHARE, None)  # counts are exact, and can be added up
    return {key: own for key, own in found.items() if own}


def _is_present(columns: list[NumberHeader]) -> bool:
    return says(columns[0].rest, lexicon.PRESENT)


def _best_worded(
    columns: list[NumberHeader], wordings: tuple[str, ...], *, one: bool = False
) -> list[NumberHeader]:
    """The columns that have the first wording, and are worded as the first of them is."""
    for wording in wordings:
        if worded := [column for column in columns if says(column.rest, wording)]:
            columns = worded
            break

    def gist(column: NumberHeader) -> list[str]:
        return [word for word in lexicon.words(column.rest).split() if word not in ("all", "total")]

    if one:
        return [column for column in columns if column.template == columns[0].template]
    plainest = min(map(gist, columns), key=len)
    return [column for column in columns if gist(column) == plainest]


def _totals(own: list[NumberHeader], columns: list[NumberHeader]) -> list[NumberHeader]:
    """Where the column for all students is named as the groups' are, it needs no name apart."""
    for template in dict.fromkeys(column.template for column in own if column.group):
        totals = []
        for column in columns:
            held = patterns.captures(template, column.header) or {}
            if lexicon.group_named(held.get("group", "")) == EVERYONE:
                letters = ".?".join(held["group"].replace("_", ""))
                name = re.findall(letters, column.header, re.IGNORECASE)[-1]
                totals.append(NumberHeader(column.header, template, column.year, EVERYONE, name))
        if totals:
            return totals
    return []


def _ask_about_complement(sample: Sample, found: Found, subject: str) -> None:
    column = next(iter(found.get(RATE) or found[ABSENT]))
    rates = numbers_in(sample, column.header)
    if RATE not in found:
        rates /= numbers_in(sample, found[STUDENTS][0].header)
    typical = rates.median() * (100 if rates.median() <= 1 else 1)
    said = column.rest if says(column.rest, f"{lexicon.CHRONIC}|{lexicon.PRESENT}") else subject
    if says(said, lexicon.CHRONIC) and not says(said, lexicon.PRESENT) and typical <= 50:
        key = RATE if RATE in found else ABSENT
        why = f"Its name says chronic absence, and a typical value is {typical:.0f}%."
        sample.table[key] = Guess(sample.table[key].value, why)
    else:
        sample.table["complement"] = question(
            f"{column.header} is typically {typical:.0f}%. Is that the students who are NOT"
            " chronically absent (write true), or who are (write false), without quotation marks?"
        )
