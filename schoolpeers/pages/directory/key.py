"""The key to the CSV that the page makes in the browser."""

from schoolpeers.pages.site import Site
from schoolpeers.views.download import Download

COLUMNS = {
    "school_id": "The publisher's ID. Import it as text: a spreadsheet turns 0042 into 42.",
    "name, sector, grade_band, district, region": "As in the directory of schools.",
    "pct_chronically_absent_YEAR, pct_OUTCOME_YEAR": (
        "The rate in the chosen year, the year before and the baseline year: to one decimal, or in"
        " whole percents for a student group. Words stand for a bound, or say why there is none."
    ),
    "students_YEAR": "The students whom the rate counts. For a group, to the nearest ten.",
    "students_is_estimate": "True where no count was published, and enrollment stands in.",
    "need_decile_YEAR": "From 1 (least need) to 10, among the schools that are compared.",
    "two_year_average": "The average rate of chronic absence in the last two scored years.",
    "against_baseline": (
        "That average against the baseline year's rate: back (at or under it), level (over it by"
        " under 0.1 point) or higher."
    ),
    "cautions": "The tags beside the school's name. The notes explain each.",
    "notes": "Every warning and note that the page gives for the row.",
    "change_since_YEAR": "The rate minus that year's, in points, where the two can be compared.",
    "move_since_YEAR": (
        "rose or fell: by more than chance. unclear: within chance. level: by too little to count."
        " With no change given: break (counted another way), extreme_rate (exactly 0 or 100),"
        " other_source (from two sources) or excluded_year."
    ),
    "group": "The student group, where one is chosen.",
    "pct_all_students, pct_other_students": (
        "Beside a group: the rate of all the school's students, and of those outside the group,"
        " from the group's own source."
    ),
    "pct_SHARE_YEAR": "The share of students in poverty, learning English and so on, as published.",
    "source": "Where the chosen year's rate comes from.",
    "latitude, longitude": "For a map of your own.",
    "selection, address": "The filters and the order that made the file, in words and as a link.",
}
PREVIEW_COLUMNS = {
    "expected": "The rate that the model expects of the school.",
    "peer_rate": "The average at its similar schools; for a group, that group's rate there.",
    "gap": "The rate minus the expected rate; for a group, minus peer_rate. In points.",
    "reading": "lower, no_clear_difference, mixed or higher, as on the school's page.",
    "run": "The years in a row with that direction; 0 without one.",
}


def keys(site: Site) -> list[Download]:
    about = (
        "A row for each school that your filters match, for the outcome or group that you chose."
    )
    columns = COLUMNS | (PREVIEW_COLUMNS if site.shown.preview else {})
    return [Download("The CSV from All schools", "", about, columns)]
