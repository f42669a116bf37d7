import json
import shutil

import pytest

from schoolpeers.errors import UserError
from schoolpeers.release import audit as auditing
from schoolpeers.release.audit import audit
from schoolpeers.release.manifest import PREVIEW, PUBLIC, checksum, checksums, write_manifest
from schoolpeers.release.paths import RECORD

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
            (tmp_path / path).write_text(text)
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


def test_one_page_of_a_preview_fails(site):
    assert only(auditing.PREVIEW, faults(site({"x.html": "Preliminary: not for publication"})))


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


def test_a_site_past_the_size_that_pages_allows_fails(site):
    folder = site()
    with (folder / "data/rates.csv").open("r+b") as file:
        file.truncate(1_000_000_001)
    assert "larger than the 1,000 MB" in faults(folder)
    (folder / "data/rates.csv").unlink()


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
    }
    (folder / "schools/X").mkdir()
    for path, source in planted.items():
        (folder / path).write_text(pages[source](), "utf-8")
    write_manifest(folder, PUBLIC, checksums(folder) | as_they_stand(folder, planted))
    assert f"{auditing.GATED}:\n    schools/.../index.html\n    story.html" in faults(folder)
