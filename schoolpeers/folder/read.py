"""Read a data folder: every check runs, then all the problems are reported together."""

from pathlib import Path

from analysis.tables import Tables
from schoolpeers.errors import UserError
from schoolpeers.folder import counts, settings_checks
from schoolpeers.folder.accepted import check_plausibility
from schoolpeers.folder.boundaries import read_boundaries
from schoolpeers.folder.config import Config
from schoolpeers.folder.config_file import read_config
from schoolpeers.folder.dataset import Dataset
from schoolpeers.folder.files import UNFINISHED_IMPORT, check_sizes
from schoolpeers.folder.groups import check_groups
from schoolpeers.folder.ids import check_known, restore_zeros
from schoolpeers.folder.layout import LAYOUTS
from schoolpeers.folder.load import check_repeats, load_table
from schoolpeers.folder.problems import Problems
from schoolpeers.folder.scale import check_scale
from schoolpeers.folder.schools import clean_schools
from schoolpeers.folder.small_shares import bound_small_shares
from schoolpeers.folder.table import Table
from schoolpeers.folder.year_checks import mention_gaps, years_to_use
from schoolpeers.folder.years import years_found


def read_folder(folder: Path, *, findings_stop: bool = True) -> Dataset:
    """The folder, cleaned. Raises one `UserError` that lists all of its problems.

    Without `findings_stop`, implausible figures are only notices. That is for an import, whose
    tables must be written before anyone can look into them.
    """
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. `schoolpeers init {folder}` starts one.")
    if (folder / UNFINISHED_IMPORT).exists():
        raise UserError(f"An import into {folder} did not finish. Run it again.")
    problems = Problems()
    config, wrong = read_config(folder, problems)
    check_sizes(folder)
    loaded = {layout.name: load_table(folder, layout, config.marks, problems) for layout in LAYOUTS}
    _clean(loaded)
    _check_settings(folder, config, wrong, loaded, problems)
    for table in loaded.values():
        check_repeats(table)
    check_groups(loaded["groups"])
    check_groups(loaded["group_totals"])
    boundaries = None
    with problems.caught():
        boundaries = read_boundaries(folder, problems)

    files, schools = {name: table.file for name, table in loaded.items()}, loaded["schools"]
    is_whole = _has_every_dated_row(loaded)
    # Each table's text is let go as soon as it is done with, to keep memory low.
    tables = Tables(**{name: loaded.pop(name).cleaned() for name in list(loaded)})
    found = years_found(tables)
    if "years" not in wrong:
        # A year might seem to have no data only because its rows were refused.
        is_sure = is_whole and ((found.rates and found.demographics) or not problems.errors)
        known = found if is_sure else None
        config = config.model_copy(update={"years": years_to_use(config.years, known, problems)})
    problems.raise_any(folder)
    mention_gaps(config.years, found, tables, problems)
    config, tables, accepted = check_plausibility(config, tables, files, schools, problems)
    if findings_stop:
        problems.raise_any(folder)
    notices = (*problems.errors, *problems.notices)
    return Dataset(folder, config, tables, boundaries, notices, accepted)


def _clean(loaded: dict[str, Table]) -> None:
    schools = loaded["schools"]
    restore_zeros([table for table in loaded.values() if "school_id" in table.values], schools)
    clean_schools(schools)
    for name in ("attendance", "totals", "groups", "group_totals"):
        counts.check_absent(loaded[name])
        counts.hide_marks_of_counts(loaded[name], counts.RATE)
        counts.work_out_rates(loaded[name])
        counts.withhold_rates_of_a_few(loaded[name], counts.RATE)
    counts.hide_marks_of_counts(loaded["outcomes"], "pct")
    counts.withhold_rates_of_a_few(loaded["outcomes"], "pct")
    counts.drop_zeros_of_nobody(loaded["demographics"], "enrollment")
    counts.drop_zeros_of_nobody(loaded["outcomes"], "students")
    counts.drop_empty_enrollment(loaded["demographics"])
    bound_small_shares(loaded["demographics"])
    for table in loaded.values():
        counts.drop_inexact_counts(table)
        check_scale(table)
        if table is not schools and schools.is_complete and "school_id" in table.given:
            check_known(table, schools)


def _check_settings(
    folder: Path, config: Config, wrong: set[str], loaded: dict[str, Table], problems: Problems
) -> None:
    schools = loaded["schools"]
    settings_checks.check_method(config.method, problems)
    settings_checks.check_logo(config.site.logo, folder, problems)
    if "outcomes" not in wrong:
        settings_checks.check_outcomes(loaded["outcomes"], config, problems)
    if "sources" not in wrong:
        settings_checks.check_outcome_sources(config, problems)
        for name in ("attendance", "groups", "group_totals"):
            settings_checks.match_sources(loaded[name], config)
    if schools.is_complete:
        settings_checks.check_sectors(config.method, schools, problems)
        settings_checks.match_areas(loaded["totals"], schools, config)
        settings_checks.match_areas(loaded["group_totals"], schools, config)
        dated = [table for table in loaded.values() if table is not schools]
        years = {year for table in dated for year in table.values["year"].unique()}
        for number, note in enumerate(config.notes):
            settings_checks.check_note(number, note, schools, years, problems)


def _has_every_dated_row(loaded: dict[str, Table]) -> bool:
    dated = [loaded[name] for name in ("attendance", "demographics", "benchmark")]
    return all(table.is_complete and table.values["year"].ne("").all() for table in dated)
