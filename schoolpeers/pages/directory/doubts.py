"""What a reader must know before using a row: its cautions and notes, and general remarks."""

from collections.abc import Iterator
from functools import cache
from itertools import compress

import numpy as np
import pandas as pd

from analysis.alerts import Alert
from analysis.outcome import ABSENCE
from analysis.settings import shift_year
from schoolpeers.formats import as_set
from schoolpeers.pages.directory.topics import TopicYear
from schoolpeers.pages.directory.values import school_ids
from schoolpeers.pages.listings import schools_by_name
from schoolpeers.pages.notes import note_text, notes_for
from schoolpeers.pages.warnings import provisional_sentence
from schoolpeers.pages.words import LATE

Caution = tuple[str, str, pd.Series | np.ndarray]
"""A tag, what it means, and whether it applies to each school."""


def cautions(chosen: TopicYear) -> tuple[list[tuple[str, ...]], dict[str, str]]:
    """Each school's tags, and what each tag means."""
    raised = [*_on_the_rate(chosen), *_on_the_changes(chosen), *_on_the_comparison(chosen)]
    tags = [tag for tag, _, _ in raised]
    flags = zip(*(applies.tolist() for _, _, applies in raised), strict=True)
    meanings = {tag: meaning for tag, meaning, applies in raised if applies.any()}
    return [tuple(compress(tags, own)) for own in flags], meanings


def _on_the_rate(chosen: TopicYear) -> Iterator[Caution]:
    method, alerts = chosen.site.config.method, chosen.every_year.alerts
    for year, rows in chosen.by_year.items():
        meaning = (
            f"The school’s rate in {year} is exactly 0% or 100%, which is usually a fault in the"
            " records. Check it with the school."
        )
        yield f"0% or 100% in {year}", meaning, rows["doubted"].eq(True)
    words = {
        Alert.EXTREME: (
            "extreme rate",
            f"The school’s rate is within {as_set(method.alert_extreme, 'point')} of 0% or 100%."
            " Check how it keeps its records.",
        ),
        Alert.SWING: (
            "large swing",
            f"The school’s rate moved {as_set(method.alert_swing, 'point')} or more in a year."
            " Ask whether its records changed.",
        ),
        Alert.SMALL: (
            "few students",
            f"The rate counts under {method.alert_small} students, so a few can move it far.",
        ),
        Alert.FEW_TESTED: ("few tested", "Far fewer students took this test than the other one."),
        Alert.FEW_COUNTED: ("few counted", "The rate counts far fewer students than are enrolled."),
    }
    is_doubted = chosen.rows["doubted"].eq(True).to_numpy()
    for kind, (tag, meaning) in words.items():
        applies = school_ids(chosen.site).isin(alerts.get((chosen.year, kind), []))
        yield tag, meaning, applies & ~is_doubted if kind == Alert.EXTREME else applies


def _on_the_changes(chosen: TopicYear) -> Iterator[Caution]:
    """A jump in the last year is also one since the baseline, and is tagged once."""
    tagged = np.zeros(len(chosen.rows), bool)
    for key, since in chosen.starts.items():
        jumped = chosen.changes[key]["jumped"].eq(True).to_numpy() & ~tagged
        meaning = (
            f"The school’s enrollment, poverty or grades jumped after {since}, so a change in its"
            " rate may be one in who attends, or in who is counted."
        )
        yield f"changed since {since}", meaning, jumped
        tagged = tagged | jumped


def _on_the_comparison(chosen: TopicYear) -> Iterator[Caution]:
    site, own = chosen.site, chosen.site.shown.outcomes[chosen.topic.outcome]
    if site.shown.preview is None or chosen.year not in own.fits:
        return

    def among(rows: pd.DataFrame, applies: pd.Series) -> np.ndarray:
        return school_ids(site).isin(rows["school_id"][applies & rows["year"].isin([chosen.year])])

    meaning = "Few schools are much like it, so its similar schools are a weak comparison."
    yield "loose match", meaning, among(own.standing, own.standing["loose"].eq(True))
    meaning = "The school’s rate is so far under the expected one that its records need checking."
    yield "far under expected", meaning, among(own.alerts, own.alerts["kind"] == Alert.FAR_UNDER)


def notes(chosen: TopicYear) -> tuple[list[tuple[str, ...]], list[str]]:
    """The folder's notes on each school's figures, and those of them that name no school."""
    every, topic = chosen.site.config.notes, chosen.topic
    named = {school_id for note in every for school_id in note.school_ids}

    # Schools that no note names have the notes of their sector and band.
    @cache
    def texts(school_id: str, sector: str, band: str) -> tuple[str, ...]:
        found = notes_for(
            every, school_id, sector, band, chosen.by_year, topic.outcome, [topic.group]
        )
        return tuple(map(note_text, found))

    own = [
        texts(
            school.school_id if school.school_id in named else "", school.sector, school.grade_band
        )
        for school in schools_by_name(chosen.site)
    ]
    used = {text for some in set(own) for text in some}
    return own, [note.text for note in every if not note.school_ids and note.text in used]


def remarks(chosen: TopicYear) -> list[str]:
    outcome, year, shown = chosen.outcome, chosen.year, chosen.site.shown
    before = shift_year(year, -1)
    earlier = [each for each in chosen.topic.files if each < year]
    is_unlike = any(not outcome.is_comparable(each) for each in (year, *earlier))
    since = outcome.comparable_since
    applies = {
        provisional_sentence(year): year == shown.facts.provisional_year,
        "A group’s rates are in whole percents and its size is to the nearest ten. Small groups"
        " are left out to protect students.": bool(chosen.topic.group),
        f"Rates before {since} were measured differently, and are not compared with other years.": (
            is_unlike and bool(since)
        ),
        "Tests change from year to year, so no change is shown. Do not compare one year’s rate"
        " with another’s.": is_unlike and not since,
        f"There is no change over one year, since {before} is not comparable or has no rates.": (
            "change" not in chosen.starts and bool(earlier) and not is_unlike
        ),
        LATE: outcome.is_late,
        f"Many schools have no rate for {year}.": (
            outcome.key != ABSENCE and year in shown.outcomes[outcome.key].thin_years
        ),
    }
    return [remark for remark, is_true in applies.items() if is_true]
