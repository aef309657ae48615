"""R's emmeans package: marginal means over a reference grid, and contrasts among them."""

from rlike.marginal_means import inference as inference
from rlike.marginal_means import tidying as tidying
from rlike.marginal_means.contrasts import contrast
from rlike.marginal_means.means import emmeans, emtrends, lsmeans
from rlike.marginal_means.reference_grid import ref_grid, regrid

__all__ = ["contrast", "emmeans", "emtrends", "lsmeans", "ref_grid", "regrid"]
