"""Read a data folder: every check runs, then all the problems are reported together."""

from pathlib import Path

from analysis.tables import Tables
from schoolpeers.errors import UserError
from schoolpeers.folder import agreement, counts
from schoolpeers.folder.boundaries import read_boundaries
from schoolpeers.folder.config import Config
from schoolpeers.folder.config_file import read_config
from schoolpeers.folder.dataset import Dataset
from schoolpeers.folder.files import UNFINISHED_IMPORT
from schoolpeers.folder.groups import check_groups
from schoolpeers.folder.ids import check_known
from schoolpeers.folder.layout import LAYOUTS
from schoolpeers.folder.load import check_repeats, load_table
from schoolpeers.folder.problems import Problems
from schoolpeers.folder.scale import check_scale
from schoolpeers.folder.schools import clean_schools
from schoolpeers.folder.table import Table
from schoolpeers.folder.year_checks import mention_gaps, settle_years
from schoolpeers.folder.years import Found, years_found


def read_folder(folder: Path) -> Dataset:
    """The folder, cleaned. Raises one `UserError` that lists all of its problems."""
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. `schoolpeers init {folder}` starts one.")
    if (folder / UNFINISHED_IMPORT).exists():
        raise UserError(f"An import into {folder} did not finish. Run it again.")
    problems = Problems()
    config, wrong = read_config(folder, problems)
    loaded = {layout.name: load_table(folder, layout, problems) for layout in LAYOUTS}
    _clean(loaded)
    _check_agreement(folder, config, wrong, loaded, problems)
    for table in loaded.values():
        check_repeats(table)
    check_groups(loaded["groups"])
    check_groups(loaded["group_totals"])
    boundaries = None
    with problems.caught():
        boundaries = read_boundaries(folder, problems)

    tables = Tables(**{name: table.cleaned() for name, table in loaded.items()})
    if "years" not in wrong:
        found = _years_found(tables, loaded, problems)
        config = config.model_copy(update={"years": settle_years(config.years, found, problems)})
    problems.raise_any(folder)
    mention_gaps(config.years, tables, problems)
    return Dataset(folder, config, tables, boundaries, tuple(problems.notices))


def _clean(loaded: dict[str, Table]) -> None:
    schools = loaded["schools"]
    clean_schools(schools)
    for name in ("attendance", "totals", "groups", "group_totals"):
        counts.check_absent(loaded[name])
        counts.work_out_rates(loaded[name])
        counts.mention_inverted_rates(loaded[name])
    counts.drop_empty_enrollment(loaded["demographics"])
    for table in loaded.values():
        counts.drop_inexact_counts(table)
        check_scale(table)
        if table is not schools and schools.whole and "school_id" in table.given:
            check_known(table, schools)


def _check_agreement(
    folder: Path, config: Config, wrong: set[str], loaded: dict[str, Table], problems: Problems
) -> None:
    schools = loaded["schools"]
    agreement.check_method(config.method, problems)
    agreement.check_logo(config.site.logo, folder, problems)
    if "outcomes" not in wrong:
        agreement.check_outcomes(loaded["outcomes"], config, problems)
    if "sources" not in wrong:
        agreement.check_outcome_sources(config, problems)
        for name in ("attendance", "groups", "group_totals"):
            agreement.match_sources(loaded[name], config)
    if schools.whole:
        agreement.check_sectors(config.method, schools, problems)
        agreement.match_areas(loaded["totals"], schools, config)
        agreement.match_areas(loaded["group_totals"], schools, config)
        years = {year for table in loaded.values() for year in _years_in(table)}
        for number, note in enumerate(config.notes):
            agreement.check_note(number, note, schools, years, problems)


def _years_in(table: Table) -> list[str]:
    return table.values["year"].unique().tolist() if "year" in table.values else []


def _years_found(tables: Tables, loaded: dict[str, Table], problems: Problems) -> Found | None:
    """None where a year might seem to have no data only because its rows were refused."""
    found = years_found(tables)
    dated = [loaded[name] for name in ("attendance", "demographics", "benchmark")]
    readable = all(table.whole and table.values["year"].ne("").all() for table in dated)
    has_both = found.rates and found.demographics
    return found if readable and (has_both or not problems.errors) else None
