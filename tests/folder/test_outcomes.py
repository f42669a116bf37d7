import pytest

from analysis.outcome import BUILT_IN

TOML = "dataset.toml"
OWN = 'noun = "the suspension rate"\nphrase = "were suspended."'
ROWS = "school_id,year,measure,pct\n007,2024-25,School_Suspensions,4\n008,2024-25,math,40\n"


def test_a_folder_that_says_nothing_has_the_built_in_outcomes(clean):
    assert clean.config.outcomes == BUILT_IN


def test_a_state_that_counts_days_changes_only_the_definition(folder):
    folder.append(TOML, '[outcomes.absence]\ndefinition = "missing 18 days or more"')
    absence = folder.read().config.outcomes["absence"]
    assert absence.predicate() == "were chronically absent, missing 18 days or more"
    assert absence.measures == BUILT_IN["absence"].measures
    assert not absence.extremes_are_real


def test_a_noun_and_a_phrase_make_a_new_outcome(folder):
    folder.write("outcomes.csv", ROWS)
    assert "is not a measure" in folder.only_error()
    folder.append(TOML, f"[outcomes.school_suspensions]\n{OWN}")
    dataset = folder.read()
    *_, own = dataset.config.outcomes.values()
    assert (own.key, own.name) == ("school-suspensions", "School suspensions")
    assert own.predicate() == "were suspended"
    assert set(dataset.tables.outcomes["measure"]) == {own.key, "math"}


def test_a_test_is_comparable_only_from_a_year_that_the_folder_names(folder):
    folder.append(TOML, '[outcomes.math]\ncomparable_since = "2022-2023"')
    outcomes = folder.read().config.outcomes
    assert [outcomes["math"].is_comparable(y) for y in ("2021-22", "2022-23")] == [False, True]
    assert not outcomes["ela"].is_comparable("2024-25")
    assert outcomes["graduation"].is_comparable("2015-16")


def test_a_note_is_about_absence_unless_it_names_outcomes(folder):
    for filters in ("", "outcomes = 'Math'", "outcomes = []", "groups = ['Temp housing']"):
        folder.append(TOML, f"[[notes]]\ntext = 'x'\n{filters}")
    notes = folder.read().config.notes
    assert [note.is_about("absence") for note in notes] == [True, False, True, False]
    assert [note.is_about("math") for note in notes] == [False, True, True, False]
    assert notes[3].is_about("absence", ["temp_housing"])


@pytest.mark.parametrize(
    ("added", "said"),
    [
        (f"[outcomes.Index]\n{OWN}", "reserved file name"),
        (f"[outcomes.con]\n{OWN}", "reserved file name"),
        (f'[outcomes."../.."]\n{OWN}', "cannot name a page"),
        (f"[outcomes.{'a' * 33}]\n{OWN}", "cannot name a page"),
        ("[outcomes.math]\n[outcomes.Math]", "two tables"),
        ("[outcomes.maths]\nname = 'Maths'", 'Did you mean "math"?'),
        ("[outcomes.math]\nkey = 'x'", "[outcomes.math] key: there is no such setting"),
        ("[outcomes.math]\nnoun = ' '", "[outcomes.math] noun: it is empty"),
        ("[outcomes.math]\nsource = 'stat'", 'Did you mean "state"?'),
        ("[outcomes.absence]\nis_test = true", "Remove is_test"),
        ("[outcomes]\nmath = 'Math'", "should be a table"),
        ("[[notes]]\ntext = 'x'\noutcomes = ['reading']", '"reading" is not an outcome'),
    ],
)
def test_a_wrong_outcome_is_named_with_its_mend(folder, added, said):
    folder.append(TOML, added)
    assert said in folder.only_error()
