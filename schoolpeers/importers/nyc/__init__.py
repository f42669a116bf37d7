"""New York City Public Schools: InfoHub's workbooks, and their copies on NYC Open Data."""

from schoolpeers.importers.nyc import (
    attendance,
    boundaries,
    directories,
    graduation,
    housing,
    locations,
    quality,
    snapshot,
    state_tests,
)
from schoolpeers.importers.nyc.assemble import assemble
from schoolpeers.importers.publisher import Publisher

PUBLISHER = Publisher(
    kinds=(
        attendance.KIND,
        snapshot.KIND,
        housing.KIND,
        quality.TABLE,
        quality.WORKBOOK,
        directories.HIGH,
        directories.ELEMENTARY_MIDDLE,
        state_tests.KIND,
        graduation.KIND,
        locations.KIND,
        boundaries.KIND,
    ),
    assemble=assemble,
    # These sheets repeat a table for groups of students, and are most of a workbook's size.
    idle_sheets=r"(.* )?(swd|ethnicity|gender|poverty|ell|econ status)",
)
