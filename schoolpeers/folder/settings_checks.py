"""Whether the settings agree with themselves, with the tables and with the folder's files."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from analysis.outcome import ABSENCE, BUILT_IN
from analysis.settings import Method
from schoolpeers.folder.cells import respelled
from schoolpeers.folder.config import Config, Note
from schoolpeers.folder.config_file import FILE, place
from schoolpeers.folder.ids import why_unknown
from schoolpeers.folder.problems import SHOWN_OF_A_KIND, Problems, did_you_mean, quoted
from schoolpeers.folder.table import Table

IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


def check_method(method: Method, problems: Problems) -> None:
    for less, more, otherwise in (
        ("gate_flags", "gate_years", "no school could pass the gate"),
        ("min_peers", "peers", "no school could have a percentile"),
    ):
        if getattr(method, less) > getattr(method, more):
            problems.add(
                place("method", less),
                f"it is {getattr(method, less)} and {more} is only {getattr(method, more)}, so"
                f" {otherwise}. Lower {less}, or raise {more}.",
            )


def check_sectors(method: Method, schools: Table, problems: Problems) -> None:
    sectors = sorted(set(schools.values["sector"]))
    if "adjusted_sectors" in method.model_fields_set:
        for sector in sorted(set(method.adjusted_sectors) - set(sectors)):
            problems.add(
                place("method", "adjusted_sectors"),
                f"no school has the sector {quoted(sector)}. Choose from {', '.join(sectors)}.",
            )
    elif not set(method.adjusted_sectors) & set(sectors):
        problems.notices.append(
            f"{schools.file}: no school has the sector {' or '.join(method.adjusted_sectors)}, so"
            " none is compared with similar schools. Give the ordinary schools that sector, or"
            f" name theirs in {place('method', 'adjusted_sectors')}."
        )


def check_logo(logo: str, folder: Path, problems: Problems) -> None:
    if not logo:
        return
    try:
        path = (folder / logo).resolve()
        inside, there = path.is_relative_to(folder.resolve()), path.is_file()
    except (OSError, ValueError, RuntimeError):
        inside, there = True, False
    if not inside or Path(logo).is_absolute():
        complaint = "is not a path inside the data folder. Copy the image in, and give its name."
    elif not there:
        complaint = "is not in the data folder. Copy the image in, or mend the name."
    elif not {path.suffix.lower(), Path(logo).suffix.lower()} <= set(IMAGES):
        complaint = f"is not an image. Use one of {', '.join(IMAGES)}."
    else:
        return
    problems.add(place("site", "logo"), f"{quoted(logo)} {complaint}")


def check_note(
    number: int, note: Note, schools: Table, years: set[str], problems: Problems
) -> None:
    if note.kind == "response" and not note.school_ids:
        problems.add(place("notes", number), "a response needs school_ids, to say whose it is.")
    unknown = sorted(set(note.school_ids) - set(schools.values["school_id"]))
    for school_id in unknown[:SHOWN_OF_A_KIND]:
        complaint = f"{quoted(school_id)} {why_unknown(school_id, schools)}"
        problems.add(place("notes", number, "school_ids"), complaint)
    problems.unshown += len(unknown[SHOWN_OF_A_KIND:])
    for key, present in (
        ("years", years),
        ("sectors", set(schools.values["sector"])),
        ("grade_bands", set(schools.values["grade_band"])),
    ):
        wanted = getattr(note, key)
        if wanted and present.isdisjoint(wanted):
            problems.notices.append(
                f"{place('notes', number, key)}: the tables have no {' or '.join(wanted)},"
                " so the note is shown nowhere."
            )


def check_outcomes(rows: Table, config: Config, problems: Problems) -> None:
    known = [key for key in config.outcomes if key != ABSENCE]
    rows.refuse(
        "measure",
        ~rows.values["measure"].isin([*known, ""]),
        f"is not a measure. Write one of {', '.join(known)}; or describe it in {FILE}, as"
        " [outcomes.KEY]; or remove the row.",
    )
    for number, note in enumerate(config.notes):
        for key in sorted(set(note.outcomes) - set(config.outcomes)):
            problems.add(
                place("notes", number, "outcomes"),
                f"{quoted(key)} is not an outcome. Choose from {', '.join(config.outcomes)}.",
            )


def check_outcome_sources(config: Config, problems: Problems) -> None:
    for key, outcome in config.outcomes.items():
        default = BUILT_IN[key].source if key in BUILT_IN else key
        if outcome.source not in (default, *config.sources):
            problems.add(
                place("outcomes", key, "source"),
                f"{quoted(outcome.source)} is not a source. Add it as [sources.KEY], with a title."
                f"{did_you_mean(outcome.source, config.sources)}",
            )


def match_sources(table: Table, config: Config) -> None:
    sources = table.values["source"]
    if table.layout.name in config.sources:
        table.values["source"] = respelled(sources, lambda source: source or table.layout.name)
    table.refuse(
        "source",
        ~_respell(table, "source", [*config.sources, ""]),
        lambda row: (
            f"is not a source in {FILE}. Add it there as [sources.KEY], with a title."
            f"{did_you_mean(sources[row], config.sources)}"
        ),
    )


def match_areas(totals: Table, schools: Table, config: Config) -> None:
    areas = {*schools.values["district"], *schools.values["region"], config.name}
    totals.mention(
        ~_respell(totals, "area", areas),
        "the area is not a district, a region or the dataset's name, so no page shows it.",
    )


def _respell(table: Table, column: str, names: Collection[str]) -> pd.Series:
    """Spell a column as `names` do, where only case differs. Gives the rows that are among them."""
    spelling = {name.casefold(): name for name in sorted(names)} | {name: name for name in names}
    table.values[column] = respelled(
        table.values[column], lambda text: spelling.get(text, spelling.get(text.casefold(), text))
    )
    return table.values[column].isin(set(spelling.values()))
