"""The `[method]` settings of the absenteeism bake-off."""

from pydantic import Field

from analysis.record import Settings


class BakeoffSettings(Settings):
    min_stability: float = Field(0.5, ge=-1, le=1)
    max_lean: float = Field(0.3, gt=0, le=1)
    tie_margin: float = Field(0.02, ge=0)
    agreement_tail: float = Field(10, gt=0, le=50)
    min_compared: int = Field(10, ge=3)

    sensitivity_factor: float = Field(2, gt=1, le=4)

    coverage_points: float = Field(3, ge=0)
    coverage_errors: float = Field(2, ge=0)
