"""The `[method]` settings of the absenteeism bake-off."""

from analysis.record import Settings


class BakeoffSettings(Settings):
    pass
