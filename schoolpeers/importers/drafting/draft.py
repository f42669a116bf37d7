"""Look at each sheet, put like sheets into tables, try the result, and write it down."""

import tomllib
from collections import defaultdict
from pathlib import Path
from typing import Any

from analysis.tables import EVERYONE
from schoolpeers.errors import UserError
from schoolpeers.folder.sheets import place_of, sheets_in
from schoolpeers.importers.drafting import hints, lexicon, texts, values
from schoolpeers.importers.drafting.headers import guess_numbers
from schoolpeers.importers.drafting.sample import Guess, Sample, load, question
from schoolpeers.importers.drafting.writing import comment, section
from schoolpeers.importers.publisher_files import files_in
from schoolpeers.importers.recipes.finding import SUFFIXES
from schoolpeers.importers.recipes.model import DETAILS, LEVELS, TEXTS, Conventions
from schoolpeers.importers.recipes.reading import recipe_source
from schoolpeers.importers.recipes.recipe_file import QUESTION, parsed
from schoolpeers.importers.report import Report
from schoolpeers.importers.source import Progress

HEADING = (
    "A draft, guessed from the files' headers and values. Check each line against the publisher's"
    " notes, and answer each question: a value that starts with a question mark."
)
_FILTERS = ("keep", "skip", *(f"{level}_rows" for level in reversed(LEVELS)))
_NUMBERS = (
    *("students", "chronically_absent", "pct_chronically_absent", "enrollment", "pct_enrollment"),
    *(f"outcomes.{measure}" for measure in lexicon.OUTCOMES),
)
_ORDER = (
    *("header_rows", "fill_down", "school_id", "name", "district_id", *DETAILS[1:]),
    *("year", "year_of", "lone_year", "group", "grade", *_FILTERS, *_NUMBERS),
    *("complement", "optional", "add_rows", *Conventions.model_fields),
)
_SINGLE = ("header_rows", "lone_year", "complement", "add_rows", "hidden_under", "no_row")
_STAND_INS = {"name": "Draft", "lone_year": "spring"}
"""Answers that are good enough for a trial. Any other question's line is left out of it."""
SHARED_IDS = 0.02
"""With more of its ids on several names than this, a column does not identify a school."""


def draft_recipe(folder: Path, progress: Progress) -> str:
    report = Report()
    samples = _samples(folder, report, progress)
    if not any(sample.has_absence and "school_id" in sample.table for sample in samples):
        raise UserError(
            f"No file in {folder} has a school id and a column that looks like chronic absence, so"
            f" the recipe must be written by hand.\n{report.text()}"
        )
    top = {"format": Guess(1), "name": question("Which state or city is this?")}
    top |= _id_format(samples)
    sections = [
        section("", top, HEADING),
        *(section("[[tables]]", *_table(own)) for own in _alike(samples)),
        section("[groups]", *_groups(samples)),
    ]
    sections += _after_a_trial("\n\n".join(sections), folder, progress)
    if report.passed_over:
        sections.append("\n".join(comment(f"Not used: {'; '.join(report.passed_over)}.")))
    credit = {"title": Guess("Chronic absence by school"), "publisher": Guess("")}
    sections.append(section("[dataset.sources.attendance]", credit, "Pages credit this source."))
    why = "Delete this once [sectors] has every alternative school."
    sections.append(section("[[dataset.notes]]", hints.UNMARKED, why))
    return "\n\n".join(sections) + "\n"


def _samples(folder: Path, report: Report, progress: Progress) -> list[Sample]:
    samples = []
    for path in files_in(folder, SUFFIXES, report):
        progress(f"Looking at {path.name}")
        unused = []
        try:
            for sheet in sheets_in(path):
                sample = load(sheet)
                if sample and _guessed(sample):
                    samples.append(sample)
                else:
                    unused.append(sheet.name)
        except UserError as error:
            report.passed_over.append(error.message.rstrip("."))
        if unused:
            report.passed_over.append(place_of(path, '", "'.join(unused)))
    return samples


def _guessed(sample: Sample) -> bool:
    """Fill in the sample's table. False if the sheet has nothing that a recipe reads."""
    texts.guess_texts(sample)
    if not sample.columns.keys() & {"school_id", "district"}:
        return False
    texts.guess_levels(sample)
    if sample.rows.empty:
        return False
    found = guess_numbers(sample)
    is_directory = not found and sample.table.keys() & {"grades", "latitude"}
    if not (sample.has_absence or ("school_id" in sample.table and (found or is_directory))):
        return False
    _join_ids(sample)
    if sample.table.keys() & _NUMBERS:
        dated = [column.year for own in found.values() for column in own if column.year]
        texts.ask_about_year(sample, dated)
        values.guess_groups(sample, found)
        values.guess_repeats(sample, found)
        values.guess_marks(sample, found)
        values.guess_bounds_column(sample, found)
    return True


def _join_ids(sample: Sample) -> None:
    """A school's number may be its own only within its district, and that within its county."""
    if "school_id" not in sample.columns:
        return
    rows, parts = sample.rows, [sample.columns["school_id"]]
    dated = [sample.columns["year"]] if "year" in sample.columns else []
    for wider in (sample.columns.get(key, "") for key in ("district_id", "region_id")):
        told_by = sample.columns.get("name", wider)
        if wider and (rows.groupby(parts + dated)[told_by].nunique() > 1).mean() > SHARED_IDS:
            parts.insert(0, wider)
    if len(parts) > 1:
        why = f"Different schools have the same {parts[-1]}."
        sample.table["school_id"] = Guess(" + ".join(parts), why)
        del sample.table["district_id"]


def _id_format(samples: list[Sample]) -> dict[str, Guess]:
    """Where one table's ids are in parts, join every table's, or say how to split a whole one."""
    with_ids = [sample for sample in samples if "school_id" in sample.table]
    model = max(with_ids, key=lambda sample: sample.table["school_id"].value.count(" + "))
    parts = model.table["school_id"].value.split(" + ")
    keys = ("region_id", "district_id", "school_id")[-len(parts) :]
    widths = [max(map(len, model.values(part))) for part in parts]
    guesses = {}
    for sample in with_ids if len(parts) > 1 else []:
        if max(map(len, sample.values(sample.columns["school_id"]))) >= sum(widths) - 1:
            why = f"{sample.place} has the id in one column."
            guesses["id_format"] = Guess("-".join("0" * width for width in widths), why)
        elif sample.columns.keys() >= set(keys):
            joined = " + ".join(sample.columns[key] for key in keys)
            sample.table["school_id"] = Guess(joined, sample.table["school_id"].why)
            sample.table.pop("district_id", None)
    return guesses


def _alike(samples: list[Sample]) -> list[list[Sample]]:
    """The sheets that one table can read, those with schools' absence first."""
    tables = defaultdict(list)
    shapes = (*_NUMBERS[:5], "school_id", "group", "grade", "header_rows", "complement")
    rated = [sample for sample in samples if sample.has_absence and "school_id" in sample.table]
    described = {key for sample in rated for key in sample.table}
    for sample in samples:
        if not sample.has_absence:
            _drop_what_absence_gives(sample, described)
        tables[tuple(key for key in shapes if key in sample.table)].append(sample)
    return sorted(tables.values(), key=lambda own: (not own[0].has_absence, -len(own[0].rows)))


def _drop_what_absence_gives(sample: Sample, described: set[str]) -> None:
    """Names, districts and totals come from the table of absence, where it has them."""
    table = sample.table
    totals = [table.pop(key).value for key in ("district_rows", "state_rows") if key in table]
    if "school_rows" in table:
        kept = table.get("keep", Guess({}))
        table["keep"] = Guess(table.pop("school_rows").value | kept.value, kept.why)
        table.pop("skip", None)
    elif totals:
        table["skip"] = Guess(totals, "These look like totals.")
    for key in ("name", "district_id", "district", "region"):
        if key.removesuffix("_id") in described:
            table.pop(key, None)


def _table(samples: list[Sample]) -> tuple[dict[str, Guess], str]:
    guesses = {}
    for key in _ORDER:
        if own := [sample.table[key] for sample in samples if key in sample.table]:
            value = _merged(key, [guess.value for guess in own])
            guesses[key] = Guess(value, own[-1].why)
    columns = (*TEXTS, *_FILTERS, *_NUMBERS, "fill_down")
    partial = [k for k in guesses if k in columns and any(k not in s.table for s in samples)]
    if optional := sorted({key.partition(".")[0] for key in partial} - {"year"}):
        guesses["optional"] = Guess(optional, "Only some of the sheets have these.")
    guesses = {key: guesses[key] for key in _ORDER if key in guesses and guesses[key].value != []}
    more = f", and {len(samples) - 1} more like it" if samples[1:] else ""
    return guesses, f"From {samples[-1].place}{more}."


def _merged(key: str, given: list[Any]) -> Any:
    """Several sheets' values for one key."""
    if key == "year_of":
        return {name: year for own in given for name, year in own.items()}
    if key in _FILTERS and True not in given:
        by_headers: dict[tuple[str, ...], dict[str, Any]] = {}
        for condition in _listed(given):
            merged = by_headers.setdefault(tuple(condition), {})
            for header, wanted in condition.items():
                merged[header] = _distinct(_listed([merged.get(header, []), wanted]))
        return list(by_headers.values())
    if key in _SINGLE or True in given:
        return given[-1]
    return _distinct(_listed(given))


def _listed(values: list[Any]) -> list[Any]:
    return [one for value in values for one in (value if isinstance(value, list) else [value])]


def _distinct(names: list[str]) -> list[str]:
    """Without those that a recipe reads alike."""
    alike: dict[str, str] = {}
    for name in names:
        alike.setdefault(lexicon.words(name).replace(" ", "") or name, name)
    return list(alike.values())


def _groups(samples: list[Sample]) -> tuple[dict[str, Guess], str]:
    named = {
        group: _distinct([name for sample in samples for name in sample.groups.get(group, [])])
        for group in lexicon.GROUPS
    }
    free, reduced = named.pop("free"), named.pop("reduced")
    if free and reduced and not named["poverty"]:
        named["poverty"] = [f"{free[0]} + {reduced[0]}"]
    unknown = sorted({name for sample in samples for name in sample.unknown_groups})
    guesses = {group: Guess(names) for group, names in named.items() if names}
    if any("group" in sample.table and EVERYONE not in sample.groups for sample in samples):
        guesses[EVERYONE] = question("What do the files call the group of all students?")
    if "poverty" not in guesses:
        guesses["poverty"] = question(
            "What do the files call students from low-income homes? If they have no such group,"
            " add a file that has, or give a table pct_poverty and delete this line."
        )
    return guesses, f"The files also have: {'; '.join(unknown)}." if unknown else ""


def _after_a_trial(text: str, folder: Path, progress: Progress) -> list[str]:
    """The sections that follow from importing with the draft so far."""
    progress("Trying the draft")
    try:
        file = parsed("this draft", text, _answered(tomllib.loads(text)))
        tables = recipe_source(file).read(folder, "", Report(), lambda step: None).tables
    except UserError as error:
        said = [line for part in error.message.splitlines()[:6] for line in comment(part)]
        return ["\n".join(["# Tried with its questions unanswered, the draft stops here:", *said])]
    found = hints.poverty_hints(tables["demographics"])
    found["sectors"] = hints.sector_hints(tables["schools"])
    return [section(f"[{name}]", guesses) for name, guesses in found.items() if guesses]


def _answered(value: Any) -> Any:
    if isinstance(value, list):
        return [_answered(one) for one in value]
    if not isinstance(value, dict):
        return value
    asked = {key for key, own in value.items() if str(own).startswith(f"{QUESTION} ")}
    answers = {key: _STAND_INS[key] for key in asked & _STAND_INS.keys()}
    return {key: _answered(own) for key, own in value.items() if key not in asked} | answers
