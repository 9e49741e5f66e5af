"""Fourfold: course pages and reports about classification metrics.

`evaluate` is the way in from Python. Nothing else is imported until one of these names is used.
"""

lazy from fourfold.api import ComparisonResult, InputError, MetricValue, Result, evaluate

__all__ = ["ComparisonResult", "InputError", "MetricValue", "Result", "evaluate"]


def __dir__() -> list[str]:
    return __all__
