"""Write a New York data folder out as the city's files, at full size, and import them again.

    uv run python -m tests.importers.full_size DATA_FOLDER SCRATCH_FOLDER

It prints the import's time and memory, and how far the measures differ from the folder's own.
The sheets for groups of students, which make up most of the workbook, hold random numbers.
"""

import csv
import os
import random
import subprocess
import sys
from dataclasses import replace
from itertools import chain
from pathlib import Path

import xlsxwriter

from analysis.results import analyse
from analysis.tables import KEY
from schoolpeers.folder.read import read_folder
from tests.importers.layouts import attendance_row, quality_row, save, snapshot_row

GRADES = {"all": "All Grades", "PK": "PK in K-12 Schools", "K": "0K"}
GROUPS = {
    "Ethnicity": ["Asian", "Black", "Hispanic", "Other", "White"],
    "Gender": ["Female", "Male"],
    **{group: [group, f"Not {group}"] for group in ("SWD", "Poverty", "ELL")},
}
SHARES = {
    "% Asian": "pct_asian",
    "% Black": "pct_black",
    "% Hispanic": "pct_hispanic",
    "% White": "pct_white",
    "% Students with Disabilities": "pct_disabilities",
    "% English Language Learners": "pct_english_learners",
    "% Poverty": "pct_poverty",
    "Economic Need Index": "pct_economic_need",
}
OTHER_METRICS = 120


def table(folder, name):
    with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def cell(text, scale=1):
    try:
        return float(text) / scale
    except ValueError:
        return text


def published(rows, names, category, counts):
    for row in rows:
        who = {"DBN": row["school_id"], "School Name": names[row["school_id"]][:50]}
        grade = GRADES.get(row["grade"]) or int(row["grade"])
        days = random.randrange(900, 200_000)
        absences = random.randrange(days // 5)
        yield attendance_row(who, row["year"], *counts(row), grade, category) | {
            "# Total Days": days,
            "# Days Absent": absences,
            "# Days Present": days - absences,
            "% Attendance": 100 - 100 * absences / days,
        }


def write_attendance(data, path):
    names = {row["school_id"]: row["name"] for row in table(data, "schools")}
    housing = {
        (r["school_id"], r["year"]): r["pct_temp_housing"] for r in table(data, "demographics")
    }
    rows = [row for row in table(data, "attendance") if row["source"] == "attendance"]
    # The published workbook has grade rows in every year; the data folder may not.
    last = max(row["year"] for row in rows if row["grade"] != "all")
    later = sorted({row["year"] for row in rows if row["year"] > last})
    padded = rows + [
        row | {"year": year}
        for year in later
        for row in rows
        if row["year"] == last and row["grade"] != "all"
    ]

    def real(row):
        return cell(row["students"]), cell(row["chronically_absent"])

    def made_up(row):
        return random.randrange(100, 200), random.randrange(100)

    def by_housing(unhoused):
        def counts(row):
            share = cell(housing.get((row["school_id"], row["year"]), ""), 100)
            if isinstance(share, str):
                return ("s" if share else ""), "s"
            # Out of 10,000, so that the share comes back to two decimals.
            return round(10_000 * (share if unhoused else 1 - share)), "s"

        return counts

    sheets = {"All Students": published(rows, names, "All Students", real)}
    for name, groups in GROUPS.items():
        sheets[name] = chain(*(published(padded, names, group, made_up) for group in groups))
    sheets["STH"] = chain(
        published(padded, names, "STH", by_housing(True)),
        published(padded, names, "Not STH", by_housing(False)),
    )
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as workbook:
        for name, sheet_rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(sheet_rows, start=1):
                if number == 1:
                    sheet.write_row(0, 0, row)
                sheet.write_row(number, 0, row.values())


def write_snapshot(data, path):
    rows = [
        snapshot_row(row["school_id"], row["year"])
        | {"Total Enrollment": cell(row["enrollment"])}
        | {header: cell(row[column], 100) for header, column in SHARES.items()}
        for row in table(data, "demographics")
    ]
    save(path, {"School": rows})


def write_quality(data, path):
    with path.open("w", encoding="utf-8", newline="") as file:
        out = csv.DictWriter(file, list(quality_row("", 0, "")))
        out.writeheader()
        for row in table(data, "benchmark"):
            shares = (row["pct_chronically_absent"], row["pct_comparison"])
            attending = [share and round(1 - float(share) / 100, 3) for share in shares]
            metric = f"chronic_absent_{'hs' if row['grades'] == 'high' else 'ems'}_all"
            for name in (
                metric,
                *(f"another_metric_of_the_{n}th_kind" for n in range(OTHER_METRICS)),
            ):
                autumn = int(row["year"][:4])
                out.writerow(
                    quality_row(row["school_id"], autumn, *attending, row["students"], name)
                )


def print_differences(data, imported):
    """No directories were written, so both analyses take the folder's own list of schools."""
    theirs, ours = read_folder(data), read_folder(imported)
    measures = []
    for dataset in (theirs, ours):
        tables = replace(dataset.tables, schools=theirs.tables.schools)
        results = analyse(tables, dataset.config.years, dataset.config.method)
        standing = results.facts.standing.set_index(KEY)[["rate", "decile", "peer_percentile"]]
        scores = results.models[True].scores.set_index(KEY)[["expected", "z", "range_high"]]
        measures.append(standing.join(scores).astype(float))
    print(f"{len(measures[0])} and {len(measures[1])} adjusted school-years. Largest differences:")
    print((measures[0] - measures[1]).abs().max().to_string())


def main(data, scratch):
    files, folder = scratch / "files", scratch / "data"
    if not files.exists():
        files.mkdir(parents=True)
        random.seed(1)
        write_attendance(data, files / "attendance.xlsx")
        write_snapshot(data, files / "snapshot.xlsx")
        write_quality(data, files / "quality.csv")
    for path in sorted(files.iterdir()):
        print(f"{path.name}: {path.stat().st_size / 1e6:.0f} MB")
    child = subprocess.Popen([sys.executable, "build.py", "import", "nyc", files, folder])
    _, status, used = os.wait4(child.pid, 0)
    assert status == 0
    print(f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss / 1e3:.0f} MB at most")
    print_differences(data, folder)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
