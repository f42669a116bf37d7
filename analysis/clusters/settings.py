"""The `[method]` settings of the clusters over time."""

from analysis.record import Settings


class ClusterSettings(Settings):
    pass
