"""The `[method]` settings of the ten approaches."""

from pydantic import Field

from analysis.settings_base import Settings


class ApproachSettings(Settings):
    approach_min_schools: int = Field(30, ge=20)
    approach_group_size: int = Field(40, ge=5)
    approach_neighbours: int = Field(40, ge=2, le=200)
    approach_prior_weight: float = Field(7, gt=0)
    approach_need_weight: float = Field(0.6, gt=0)
    approach_learner_weight: float = Field(0.2, ge=0)
    approach_housing_weight: float = Field(0.2, ge=0)

    approach_starts: int = Field(3, ge=1, le=100)
    approach_seed: int = Field(0, ge=0, lt=2**32)
    approach_min_variance: float = Field(0.01, gt=0)
    approach_block_schools: int = Field(1000, ge=100)

    approach_tie: float = Field(0.02, ge=0)
    approach_tie_errors: float = Field(2, ge=0)
