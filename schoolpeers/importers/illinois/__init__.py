"""The Illinois State Board of Education's Report Card: one workbook a year, for the whole state."""

from schoolpeers.importers.illinois import report_card
from schoolpeers.importers.illinois.assemble import assemble
from schoolpeers.importers.publisher import Publisher

PUBLISHER = Publisher(kinds=(report_card.KIND,), assemble=assemble, has_districts=True)
