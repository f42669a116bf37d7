import io
import json
import shutil

import pytest
import xlsxwriter

from schoolpeers.errors import UserError
from schoolpeers.release import audit as auditing
from schoolpeers.release.audit import audit
from schoolpeers.release.manifest import PREVIEW, PUBLIC, checksum, checksums, write_manifest
from schoolpeers.release.paths import PRELIMINARY, RECORD


def table(heading, *schools, cell="30%"):
    rows = (
        f'<tr><th><a href="/absence/schools/{id_}/index.html">x</a><td>{cell}' for id_ in schools
    )
    return f"<table><thead><tr><th>School<th>{heading}</thead>{''.join(rows)}</table>"


def workbook(*rows):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet()
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return file.getvalue()


RECORDED = {
    "base_url": "https://example.org/absence/",
    "sign_off": {"lists": {"status": {"schools": ["A 1"]}}},
}
FIT = {
    RECORD: json.dumps(RECORDED),
    "index.html": '<h1 id="top">Home</h1><a href="schools/A%201/index.html?x=1#a,b">A</a>',
    "schools/A 1/index.html": '<p class="caution verdicts"><a href="../../index.html#top">Top</a>',
    "schools/B2/index.html": '<a href="../A%201/index.html">A</a><a href="https://example.com/x">',
    "schools/B2/numbers.csv": "school_id,year,z\nB2,2023-24,1\nB2,2024-25,2\n",
    "lists/index.html": '<a href="/absence/lists/status/">Status</a><link href="data:,">',
    "lists/status/index.html": '<table><tbody data-list="status" data-school="A 1"></table>',
    "lists/status/status.csv": "school_id,side\nA 1,higher\n",
    "data/rates.csv": "school_id,rate,zone\nA 1,30,x\nB2,40,y\n",
    # A test of reading is no table of readings.
    "data/tests.csv": "school_id,reading_2024-25,recovery_gap\nA 1,30,1\nB2,40,2\n",
    "data/rates.xlsx": workbook(["school_id", "rate"], ["A 1", 30], ["B2", 40]),
    "data/all.js": 'window.all=[{"id":"A 1","reading":30},{"id":"B2","place":"Gap"}];\n',
    "schools/B2/own.js": 'window.own["B2"]={"expected":30,"peers":["A 1","B2"]};\n',
    "schools/B2/math.html": table("Reading", "A%201", "B2"),
    "embed/charts/list-status.html": table("Expected", "A%201"),
    "embed/charts/years.html": "<table><thead><tr><th>Year<th>Expected</thead><tr><td>1<tr><td>2",
}


def as_they_stand(folder, paths):
    return {path: checksum((folder / path).read_bytes()) for path in paths}


@pytest.fixture
def site(tmp_path):
    """Makes a small site with these changes, as though a faulty build had written them."""

    def make(changes=None, kind=PUBLIC):
        files = FIT | (changes or {})
        for path, text in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(text if isinstance(text, bytes) else text.encode())
        write_manifest(tmp_path, kind, as_they_stand(tmp_path, files))
        return tmp_path

    return make


def faults(folder):
    with pytest.raises(UserError) as failure:
        audit(folder)
    return failure.value.message


def only(fault, message):
    return [line for line in message.splitlines() if line.startswith("- ")] == [f"- {fault}:"]


def test_a_sound_site_passes(site):
    passed = audit(site())
    assert (passed.files, passed.warnings) == (len(FIT), [])


def test_a_preview_fails(site):
    assert only(auditing.PREVIEW, faults(site(kind=PREVIEW)))


@pytest.mark.parametrize(
    "planted",
    [{"x.html": PRELIMINARY}, {"x.svg": PRELIMINARY}, {"x.xlsx": workbook([PRELIMINARY])}],
    ids=min,
)
def test_one_file_of_a_preview_fails(site, planted):
    assert only(auditing.PREVIEW, faults(site(planted)))


@pytest.mark.parametrize(
    "planted",
    [
        {RECORD: json.dumps(RECORDED | {"sign_off": None})},
        {"lists/trend/index.html": ""},
        {"lists/flips/index.html": ""},
        {"lists/with-race/status/index.html": ""},
        {"checkpoint/index.html": ""},
        {"data/measures.csv": ""},
        {"data/ranking.csv": "school_id,peer_percentile\nA 1,0\nB2,100\n"},
        {"lists/status/status.csv": "school_id,side\nB2,higher\n"},
        {"lists/status/index.html": '<table><tbody data-list="status" data-school="B2"></table>'},
        {"schools/B2/index.html": '<p class="caution verdicts">On the lists'},
        {"schools/A 1/math.html": '<p class="caution verdicts">On the lists'},
        {"schools/A 1/index.html": '<li data-list="math:status" data-school="A 1">'},
        {"lists/math-status/index.html": ""},
        {"leads/index.html": ""},
        {"embed/charts/leads-moves.html": ""},
        {"data/readings.csv": ""},
        {"data/groups.csv": ""},
        {"data/by-group.csv": "school_id,group,peer_rate\nA 1,all,1\nB2,all,2\n"},
        {"data/words.csv": "school_id,reading\nA 1,lower\nB2,mixed\n"},
        {"data/more.xlsx": workbook(["school_id", "gap"], ["A 1", 3], ["B2", 4])},
        {"data/gaps.js": 'window.a=1;\nwindow.b["x"]=[{"id":"A 1","gap":3},{"id":"B2"}];\n'},
        {"data/columns.json": '[["id","expected"],["A 1",3],["B2",4]]'},
        {"embed/index.html": '<script type="application/json">{"A 1":{"z":1},"B2":{}}</script>'},
        {"embed/charts/list-trend.html": ""},
        {"embed/charts/list-with-race-status.html": ""},
        {"embed/charts/list-status.html": table("Expected", "B2")},
        {"embed/charts/gaps.html": table("Gap from expected", "A%201", "B2")},
        {"embed/charts/words.html": table("Reading", "A%201", "B2", cell="Lower")},
        {"story.html": "<table><thead><tr><th>School<th>z</thead><tr><td>Elm<tr><td>Oak</table>"},
        {"chart.svg": '<svg><circle data-list="status" data-school="B2"/></svg>'},
    ],
    ids=lambda planted: next(iter(planted)),
)
def test_gated_content_without_a_sign_off_fails_and_no_school_is_named(site, planted):
    message = faults(site(planted))
    assert only(auditing.GATED, message)
    assert "B2" not in message


@pytest.mark.parametrize(
    "markup",
    [
        '<a href="gone.html">',
        '<a href="../../../index.html">',
        '<a href="../../Index.html">',
        '<a href="/index.html">',
        '<a href="https://example.org/absence/gone/">',
        '<img src="../../logo.png">',
        '<script src="gone.js"></script>',
        '<link rel="stylesheet" href="../gone.css">',
    ],
)
def test_a_broken_link_fails(site, markup):
    message = faults(site({"schools/B2/index.html": markup}))
    assert only(auditing.BROKEN, message)
    assert "from schools/B2/index.html" in message


def test_a_link_to_a_missing_section_is_noted(site):
    passed = audit(site({"schools/B2/index.html": '<a href="../../index.html#gone">'}))
    assert passed.warnings == ["No such section: index.html#gone, from schools/B2/index.html"]


@pytest.mark.parametrize("name", ["notes.txt", ".env", "schools/B2/draft.docx"])
def test_a_file_that_the_build_did_not_make_fails(site, name):
    folder = site()
    (folder / name).write_text("mine")
    assert only(auditing.FOREIGN, faults(folder))


def test_a_linked_folder_fails(site):
    folder = site()
    try:
        (folder / "more").symlink_to(folder / "data", target_is_directory=True)
    except OSError:
        pytest.skip("this account cannot make symbolic links")
    assert only(auditing.FOREIGN, faults(folder))


@pytest.mark.parametrize("spoil", [lambda file: file.write_text("1"), lambda file: file.unlink()])
def test_a_file_changed_or_removed_since_the_build_fails(site, spoil):
    folder = site()
    spoil(folder / "data/rates.csv")
    assert only(auditing.ALTERED, faults(folder))


def test_a_site_past_the_size_that_pages_allows_passes_for_another_host(site, monkeypatch):
    folder = site()
    passed = auditing.audit(folder)
    assert not passed.warnings
    monkeypatch.setattr(auditing, "PAGES_LIMIT", passed.size - 1)
    (warning,) = auditing.audit(folder).warnings
    assert "GitHub Pages" in warning and "another host" in warning


def test_a_folder_that_is_no_site_fails(run, tmp_path):
    result = run("audit", tmp_path)
    assert result.exit_code == 1
    assert "not a site that a build made" in result.output


def test_a_real_build_passes_with_every_section_that_it_links_to(run, town_site):
    result = run("audit", town_site)
    assert result.exit_code == 0, result.output
    assert "No such section" not in result.output


def test_the_verdicts_of_real_pages_are_recognised(newsroom, town_site, tmp_path):
    newsroom.sign()
    pages, folder = newsroom.public_pages(), shutil.copytree(town_site, tmp_path / "site")
    planted = {
        "schools/X/index.html": f"schools/{newsroom.status(True)[0]}/index.html",
        "story.html": "lists/status/index.html",
        "embed/charts/story.html": "embed/charts/list-status.html",
    }
    (folder / "schools/X").mkdir()
    for path, source in planted.items():
        (folder / path).write_text(pages[source](), "utf-8")
    write_manifest(folder, PUBLIC, checksums(folder) | as_they_stand(folder, planted))
    found = ["embed/charts/story.html", "schools/.../index.html", "story.html"]
    assert "\n    ".join([f"{auditing.GATED}:", *found]) in faults(folder)
