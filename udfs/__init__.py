"""The LR_ formulas. Each takes what Excel hands over, and returns a value or a list of rows.

An Excel error is its integer code in both directions, and every number returned is a float.
"""

from slopewise.udfs.comparisons import LR_BY as LR_BY
from slopewise.udfs.comparisons import LR_COMPARE as LR_COMPARE
from slopewise.udfs.comparisons import LR_MODELS as LR_MODELS
from slopewise.udfs.comparisons import LR_ROLLING as LR_ROLLING
from slopewise.udfs.comparisons import LR_SUGGEST as LR_SUGGEST
from slopewise.udfs.drivers import LR_CORREL as LR_CORREL
from slopewise.udfs.drivers import LR_DRIVERS as LR_DRIVERS
from slopewise.udfs.explanations import LR_CHECKS as LR_CHECKS
from slopewise.udfs.explanations import LR_EFFECTS as LR_EFFECTS
from slopewise.udfs.explanations import LR_EQUATION as LR_EQUATION
from slopewise.udfs.explanations import LR_EXPLAIN as LR_EXPLAIN
from slopewise.udfs.explanations import LR_SUMMARY as LR_SUMMARY
from slopewise.udfs.explanations import LR_WHY as LR_WHY
from slopewise.udfs.forecasting import LR_FORECAST as LR_FORECAST
from slopewise.udfs.forecasting import LR_FORECAST_WHY as LR_FORECAST_WHY
from slopewise.udfs.predictions import LR_FITTED as LR_FITTED
from slopewise.udfs.predictions import LR_INFLUENCE as LR_INFLUENCE
from slopewise.udfs.predictions import LR_INTERVAL as LR_INTERVAL
from slopewise.udfs.predictions import LR_INVERSE as LR_INVERSE
from slopewise.udfs.predictions import LR_PREDICT as LR_PREDICT
from slopewise.udfs.predictions import LR_RESIDUALS as LR_RESIDUALS
from slopewise.udfs.statistics import LR_ANOVA as LR_ANOVA
from slopewise.udfs.statistics import LR_CI as LR_CI
from slopewise.udfs.statistics import LR_COEFS as LR_COEFS
from slopewise.udfs.statistics import LR_FROM_STATS as LR_FROM_STATS
from slopewise.udfs.statistics import LR_INTERCEPT as LR_INTERCEPT
from slopewise.udfs.statistics import LR_N as LR_N
from slopewise.udfs.statistics import LR_PVALUE as LR_PVALUE
from slopewise.udfs.statistics import LR_R as LR_R
from slopewise.udfs.statistics import LR_R2 as LR_R2
from slopewise.udfs.statistics import LR_RSE as LR_RSE
from slopewise.udfs.statistics import LR_RSS as LR_RSS
from slopewise.udfs.statistics import LR_SE as LR_SE
from slopewise.udfs.statistics import LR_SLOPE as LR_SLOPE
from slopewise.udfs.statistics import LR_STATS as LR_STATS
from slopewise.udfs.statistics import LR_TSS as LR_TSS
from slopewise.udfs.statistics import LR_TSTAT as LR_TSTAT

__all__ = [name for name in dir() if name.startswith("LR_")]
