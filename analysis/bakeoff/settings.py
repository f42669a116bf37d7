"""The `[method]` settings of the absenteeism bake-off."""

from typing import Annotated

from pydantic import Field

from analysis.settings_base import Settings


class BakeoffSettings(Settings):
    min_stability: float = Field(0.5, ge=-1, le=1)
    max_lean: float = Field(0.3, gt=0, le=1)
    tie_margin: float = Field(0.02, ge=0)
    min_compared: int = Field(10, ge=10)

    sensitivity_peers: tuple[Annotated[int, Field(ge=1, le=200)], ...] = Field(
        (20, 80), max_length=6
    )

    coverage_points: float = Field(3, ge=0)
    coverage_errors: float = Field(2, ge=0)
