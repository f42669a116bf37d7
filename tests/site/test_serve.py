"""`serve`, on a free loopback port."""

from http.client import HTTPConnection
from threading import Thread

import pytest
from click.testing import CliRunner

from schoolpeers.cli import main
from schoolpeers.publish import live
from schoolpeers.publish.server import SiteServer


@pytest.fixture
def server(town):
    with SiteServer(town, draft=False, port=0) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def get(server, path, **headers):
    connection = HTTPConnection(*server.server_address)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        response.text = response.read().decode()
    connection.close()
    return response


def test_it_serves_the_site_and_nothing_else(server):
    assert "Find a school" in get(server, "/").text
    assert get(server, "/assets/site.css").getheader("Content-Type") == "text/css; charset=utf-8"
    assert get(server, "/compare?schools=1").getheader("Location") == "/compare/?schools=1"
    for path in ("/no/such/page", "/lists/index.html", "/dataset.toml", "/../schools.csv"):
        response = get(server, path)
        assert response.status == 404
        assert 'href="/schools/index.html"' in response.text


def test_it_answers_only_to_this_computers_own_names(server):
    assert server.server_address[0] == "127.0.0.1"
    assert get(server, "/guide/", Host=f"localhost:{server.server_port}").status == 200
    for host in ("news.example", "localhost.news.example", ""):
        assert get(server, "/guide/", Host=host).status == 403


def test_a_refresh_shows_an_edit_to_the_words_without_analysing_again(
    server, town, save, monkeypatch
):
    assert "Glossary" in get(server, "/guide/").text
    monkeypatch.delattr(live, "load_site")
    for words in ("First draft", "The second draft"):
        save(town / "content/guide.md", words)
        save(town / "templates/partials/footer.html", words.upper())
        page = get(server, "/guide/").text
        assert words in page and words.upper() in page
    (town / "content/guide.md").unlink()
    assert "Glossary" in get(server, "/guide/").text


def test_a_refresh_shows_an_edit_to_the_data_and_outlasts_a_bad_one(server, town, save):
    schools = (town / "schools.csv").read_text(encoding="utf-8")
    name = schools.splitlines()[1].split(",")[1]
    assert name in get(server, "/schools/").text
    save(town / "schools.csv", schools.replace("grade_band", "kind"))
    broken = get(server, "/schools/")
    assert broken.status == 500
    assert "grade_band" in broken.text and "Traceback" not in broken.text
    save(town / "schools.csv", schools.replace(name, "Renamed Academy"))
    assert "Renamed Academy" in get(server, "/schools/").text


def test_a_mistake_in_a_template_is_a_page_that_names_it(server, town, save):
    save(town / "templates/partials/footer.html", "\n{{ missing }}")
    assert "footer.html, line 2" in get(server, "/guide/").text
    save(town / "templates/partials/footer.html", "")
    assert get(server, "/guide/").status == 200


def test_a_port_in_use_gets_a_clear_error(server):
    result = CliRunner().invoke(main, ["serve", "--port", str(server.server_port)])
    assert result.exit_code == 1
    assert "Choose another with --port" in result.output
