"""R's sandwich package: covariances that are robust to the errors' variance and correlation."""

from rlike.sandwich.newey_west import NeweyWest
from rlike.sandwich.vcov_cl import vcovCL
from rlike.sandwich.vcov_hc import sandwich as sandwich  # By name only: it would hide this package.
from rlike.sandwich.vcov_hc import vcovHC

__all__ = ["NeweyWest", "vcovCL", "vcovHC"]
