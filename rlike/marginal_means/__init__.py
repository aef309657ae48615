"""R's emmeans package: marginal means over a reference grid, and contrasts among them."""

from rlike.marginal_means import tidying as tidying
from rlike.marginal_means.contrasts import contrast
from rlike.marginal_means.joint import joint_tests
from rlike.marginal_means.means import emmeans, emtrends, lsmeans
from rlike.marginal_means.reference_grid import ref_grid, regrid

__all__ = ["contrast", "emmeans", "emtrends", "joint_tests", "lsmeans", "ref_grid", "regrid"]
