"""The `[method]` settings of the ten approaches."""

from analysis.record import Settings


class ApproachSettings(Settings):
    pass
