"""What `sign-off` tells the editor who ran it. Unlike a build's log, it names schools."""

from collections.abc import Collection, Iterator

from analysis.results import Results
from schoolpeers.folder.dataset import Dataset
from schoolpeers.formats import count
from schoolpeers.release.checkpoint import Checkpoint, goes_out_by_default
from schoolpeers.release.holds import Hold, held_schools
from schoolpeers.release.list_names import names_of
from schoolpeers.release.responses import withheld_responses


def receipt(
    checkpoint: Checkpoint, earlier_holds: Collection[Hold], dataset: Dataset, results: Results
) -> Iterator[str]:
    yield f"The public expected rate is {checkpoint.race} race."
    for name in names_of(results.present):
        if signed := checkpoint.lists.get(name):
            released = count(len(signed.schools), "school")
            yield f"- {name}: {released} released, {len(signed.held_back)} held back"
        else:
            yield f"- {name}: not released"

    names = results.facts.school_names
    before, now = held_schools(earlier_holds, names), held_schools(checkpoint.holds, names)
    unconfirmed = {
        f"{school} ({name})"
        for name, signed in checkpoint.lists.items()
        for school, entry in signed.schools.items()
        if not goes_out_by_default(entry)
    }
    for heading, schools in {
        "Released although unconfirmed": unconfirmed,
        "Newly held back": now - before,
        "Still held back, until named with --lift": now & before,
        "No longer held back": before - now,
    }.items():
        if schools:
            yield f"{heading}: {', '.join(sorted(schools))}"
    if withheld := withheld_responses(dataset, checkpoint):
        yield f"Responses withheld, with no released place on their outcome: {', '.join(withheld)}"
    yield "Nothing is public yet. Commit that file, then build without --draft."
