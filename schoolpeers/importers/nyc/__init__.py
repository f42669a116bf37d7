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
        quality.SUMMARY,
        quality.GROUP_COLUMNS,
        directories.HIGH,
        directories.ELEMENTARY_MIDDLE,
        state_tests.KIND,
        graduation.KIND,
        locations.KIND,
        boundaries.KIND,
    ),
    assemble=assemble,
    id_column="dbn",
)
