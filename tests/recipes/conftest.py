"""A desk with a recipe on it."""

import pytest
from click.testing import CliRunner

from schoolpeers.cli import main
from tests.importers.conftest import Desk
from tests.recipes import state


class Kitchen(Desk):
    def recipe(self, text, top='name = "Riverton"\n'):
        path = self.files.parent / "state.toml"
        path.write_text(top + text, encoding="utf-8")
        return path

    def cooks(self, text, **how):
        return self.imports(city=self.recipe(text, **how))

    def refuses(self, text, **how):
        return self.fails(city=self.recipe(text, **how))

    def draft(self):
        result = CliRunner().invoke(main, ["recipe", str(self.files)], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def assert_has_the_truth(self, springs=state.SPRINGS):
        def by_school(table, **where):
            rows = self.rows(table, **where)
            return {(row["school_id"].replace("-", ""), row.get("year")): row for row in rows}

        rates, described = by_school("attendance", grade="all"), by_school("demographics")
        listed = by_school("schools")
        truth = [school for spring in springs for school in state.schools(spring)]
        assert set(rates) == set(described) == {(s.code, s.year) for s in truth}
        for s in truth:
            row, shares = rates[s.code, s.year], described[s.code, s.year]
            rate = row["pct_chronically_absent"]
            if row.get("chronically_absent"):
                rate = 100 * int(row["chronically_absent"]) / int(row["students"])
            assert float(rate) == pytest.approx(s.rate(), abs=0.011)
            assert int(shares["enrollment"]) == s.sizes["all"]
            assert float(shares["pct_poverty"]) == pytest.approx(s.share("poverty"), abs=0.011)
            if shares["pct_asian"].startswith("<"):
                assert 0 < s.share("asian") < float(shares["pct_asian"][1:]) < 3.5
            else:
                assert float(shares["pct_asian"]) == pytest.approx(s.share("asian"), abs=0.011)
            school = listed[s.code, None]
            assert (school["name"], school["grade_band"]) == (s.name, s.band)


@pytest.fixture
def kitchen(tmp_path):
    (tmp_path / "files").mkdir()
    return Kitchen(tmp_path / "files", tmp_path / "data")
