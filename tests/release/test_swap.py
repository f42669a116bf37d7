import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from schoolpeers.errors import UserError
from schoolpeers.publish.swap import swapped_in
from schoolpeers.release.manifest import PREVIEW, PUBLIC, checksum, write_manifest

FILES = ("a.html", "b.html", "c.html")

# Dies, with no clean-up, just before its Nth use of the disk. Prints "swapped" if it lives.
DYING_BUILD = """
import os, sys
from pathlib import Path
from schoolpeers.publish.swap import swapped_in
from schoolpeers.release.manifest import checksum, write_manifest

out, left = Path(sys.argv[1]), int(sys.argv[2])

def count_down(event, _arguments):
    global left
    if event in ("open", "os.mkdir", "os.rename", "os.remove", "os.rmdir"):
        left -= 1
        if left < 0:
            os._exit(9)

sys.addaudithook(count_down)
with swapped_in(out, False, out.with_name("data")) as folder:
    for name in sys.argv[3:]:
        (folder / name).write_bytes(b"new")
    write_manifest(folder, "public", dict.fromkeys(sys.argv[3:], checksum(b"new")))
print("swapped")
"""

SLOW_BUILD = """
import sys
from pathlib import Path
from schoolpeers.publish.swap import swapped_in
from schoolpeers.release.manifest import checksum, write_manifest

out, names = Path(sys.argv[1]), sys.argv[3:]
with swapped_in(out, False, out.with_name("data")) as folder:
    (folder / names[0]).write_text(sys.argv[2])
    print("started", flush=True)
    input()
    for name in names[1:]:
        (folder / name).write_text(sys.argv[2])
    write_manifest(folder, "public", dict.fromkeys(names, checksum(sys.argv[2].encode())))
"""


def build(out, text="old", draft=False, files=FILES, data=None):
    with swapped_in(out, draft, data or out.with_name("data")) as folder:
        for name in files:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(text.encode())
        made = dict.fromkeys(files, checksum(text.encode()))
        write_manifest(folder, PREVIEW if draft else PUBLIC, made)


def fail_a_build(out):
    with pytest.raises(OSError, match="full"), swapped_in(out, False, out.with_name("data")) as new:
        (new / FILES[0]).write_text("half")
        raise OSError(errno.ENOSPC, "full")


def pages(out):
    return {file.name: file.read_text() for file in out.glob("*.html")}


def whole(text):
    return dict.fromkeys(FILES, text)


def leftovers(out):
    return {file.name for file in out.parent.iterdir()} - {out.name, f".{out.name}.lock"}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_no_file_of_the_last_build_stays(out):
    build(out, draft=True, files=[*FILES, "lists.html"])
    assert (out / ".gitignore").read_text() == "*\n"
    build(out, "new")
    assert pages(out) == whole("new")
    assert not (out / ".gitignore").exists()
    assert not leftovers(out)


def test_a_placeholder_is_kept_and_does_not_count(out):
    out.mkdir()
    (out / ".gitkeep").touch()
    build(out)
    build(out)
    assert (out / ".gitkeep").exists()


@pytest.mark.parametrize("name", ["notes.txt", ".hidden", ".schoolpeers"])
def test_a_folder_that_no_build_made_is_never_replaced(out, name):
    out.mkdir()
    (out / name).write_text("mine")
    with pytest.raises(UserError, match="did not make"):
        build(out)
    assert [file.read_text() for file in out.iterdir()] == ["mine"]


def test_a_file_saved_into_a_new_folder_during_its_build_is_not_lost(out):
    with pytest.raises(UserError, match="did not make"), swapped_in(out, False, out / "../data"):
        out.mkdir()
        (out / "notes.txt").write_text("mine")
    assert (out / "notes.txt").exists()


@pytest.mark.parametrize("name", ["CNAME", ".gitignore", "preview.zip", "schools/1/story.docx"])
def test_a_users_file_at_any_depth_stops_a_rebuild_and_is_named(out, name):
    build(out, files=[*FILES, "schools/index.html"])
    (out / name).parent.mkdir(exist_ok=True)
    (out / name).write_text("mine")
    with pytest.raises(UserError, match=f"(?s)templates/assets.*{name}"):
        build(out, "new")
    assert ((out / name).read_text(), pages(out)) == ("mine", whole("old"))


@pytest.mark.skipif(os.name == "nt", reason="a link needs a privilege on Windows")
def test_a_link_to_a_users_folder_stops_a_rebuild(out, tmp_path):
    build(out)
    (out / "stories").symlink_to(tmp_path)
    with pytest.raises(UserError, match="stories"):
        build(out)


def test_a_page_edited_even_during_the_build_stops_it_until_the_page_is_deleted(out):
    build(out)
    with (
        pytest.raises(UserError, match=r"(?s)edited.*b.htm"),
        swapped_in(out, False, out / "../d"),
    ):
        (out / "b.html").write_text("mine")
    assert pages(out) == whole("old") | {"b.html": "mine"}
    (out / "b.html").unlink()
    build(out, "new")
    assert pages(out) == whole("new")


def test_litter_the_previews_zip_and_gits_line_endings_do_not_stop_a_rebuild(out):
    build(out, "two\nlines", draft=True, files=["a.html", "data/b.csv"])
    for name in ("preview.zip", "data/.DS_Store", "Desktop.ini", "data/._b.csv", "data/~$b.csv"):
        (out / name).write_text("x")
    (out / "a.html").write_bytes(b"two\r\nlines")
    build(out, "new", draft=True)
    assert pages(out) == whole("new")


def test_a_mount_point_is_refused_before_the_work(out, monkeypatch):
    monkeypatch.setattr(os.path, "ismount", lambda path: path == out)
    with pytest.raises(UserError, match="is a mount point"), swapped_in(out, False, out / "../d"):
        pytest.fail("the build began")


def test_a_folder_that_cannot_be_moved_is_refused_before_the_work(out, monkeypatch):
    def busy(source, target):
        raise OSError(errno.EBUSY, "Device or resource busy")

    build(out)
    monkeypatch.setattr(Path, "rename", busy)
    with pytest.raises(UserError, match="resource busy"), swapped_in(out, False, out / "../d"):
        pytest.fail("the build began")


def test_a_site_that_has_become_a_repository_is_not_replaced(out):
    build(out)
    (out / ".git").mkdir()
    with pytest.raises(UserError, match=r"Move \.git"):
        build(out)


@pytest.mark.parametrize("inside", [".", "inner"])
def test_the_data_folder_and_the_current_folder_are_never_replaced(out, inside, monkeypatch):
    build(out)
    (out / inside).mkdir(exist_ok=True)
    with pytest.raises(UserError, match="the data folder"):
        build(out, "new", data=out / inside)
    monkeypatch.chdir(out / inside)
    with pytest.raises(UserError, match="the current folder"):
        build(out, "new")
    assert pages(out) == whole("old")


def test_a_build_does_not_go_among_the_assets_that_the_next_would_publish(tmp_path):
    with pytest.raises(UserError, match="that a build reads"):
        build(tmp_path / "templates/assets/draft", draft=True, data=tmp_path)


@pytest.mark.parametrize("place", ["site", "Site", "site/draft", "x/../site", "out", "out/draft"])
def test_a_preview_never_goes_where_the_public_site_does(out, place, monkeypatch):
    monkeypatch.chdir(out.parent)
    build(out)
    with pytest.raises(UserError, match="preview"):
        build(Path(place), "new", draft=True)
    assert pages(out) == whole("old")
    assert not leftovers(out)


def test_a_full_disk_leaves_the_last_site_and_nothing_else(out):
    build(out)
    fail_a_build(out)
    assert pages(out) == whole("old")
    assert not leftovers(out)


def test_a_failed_rename_puts_the_last_site_back(out, monkeypatch):
    build(out)
    rename = Path.rename

    def refuse_the_new(source, target):
        if source.name.endswith(".new"):
            raise PermissionError
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", refuse_the_new)
    with pytest.raises(PermissionError):
        build(out, "new")
    assert pages(out) == whole("old")


def test_a_kill_at_any_step_leaves_a_whole_site_or_one_that_the_next_run_restores(out):
    seen = []
    for step in range(100):
        build(out)
        command = [sys.executable, "-c", DYING_BUILD, out, str(step), *FILES]
        child = subprocess.run(command, capture_output=True, text=True, check=False)
        seen.append(pages(out))
        assert seen[-1] in (whole("old"), whole("new")) or not out.exists()
        fail_a_build(out)
        assert pages(out) == (seen[-1] or whole("old"))
        assert not leftovers(out)
        if "swapped" in child.stdout:
            break
        assert child.returncode == 9, child.stderr
    assert {} in seen, "no kill fell between the two renames"
    assert (seen[0], seen[-1]) == (whole("old"), whole("new"))


def test_a_second_build_waits_for_the_first(out):
    def start(text):
        command = [sys.executable, "-c", SLOW_BUILD, out, text, *FILES]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    with start("first") as first:
        assert first.stdout.readline() == "started\n"
        with start("second") as second:
            assert second.stdout.readline().startswith("Waiting")
            first.communicate("\n")
            assert second.stdout.readline() == "started\n"
            assert pages(out) == whole("first")
            second.communicate("\n")
    assert pages(out) == whole("second")
