"""Which groups have no student in common, so that a reader can add them up."""

from analysis.tables import EVERYONE, REST

_WORDS = {
    "race": {
        *("african", "alaska", "alaskan", "asian", "black", "caucasian", "eastern", "filipino"),
        *("hawaiian", "hispanic", "indian", "indigenous", "islander", "latina", "latino", "latinx"),
        *("mena", "multi", "multiracial", "native", "race", "races", "white"),
    },
    "gender": {
        *("binary", "boys", "female", "females", "gender", "girls", "male", "males", "nonbinary")
    },
    "grade": {"grade", "kindergarten"},
}
_OVERLAPPING = {
    *("poverty", "temp_housing", "english_learners", "disabilities"),
    *("foster_care", "migrant", "military", "gifted"),
}


def families(group: str) -> list[str]:
    """A name for each set of groups that this one is added up in. The first is itself alone."""
    found = [f"only {group}", f"both sides of {group.removeprefix(REST)}"]
    if group == EVERYONE:
        return found[:1]
    if group.startswith(REST) or group in _OVERLAPPING:
        return found
    words = set(group.split("_"))
    kinds = [kind for kind, known in _WORDS.items() if words & known]
    # A word that is not known may be a race or a gender, or be one of a set of such words.
    if not kinds:
        return [*found, "unknown", *(f"{kind} and unknown" for kind in _WORDS)]
    return [*found, *kinds, *(f"{kind} and unknown" for kind in kinds)]
