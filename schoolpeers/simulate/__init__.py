"""A fictional city of any size, drawn from a seed, with truths planted for tests to find."""

from schoolpeers.simulate.city import City, simulate_city
from schoolpeers.simulate.outcomes import OUTCOMES
from schoolpeers.simulate.write import write_city

__all__ = ["OUTCOMES", "City", "simulate_city", "write_city"]
