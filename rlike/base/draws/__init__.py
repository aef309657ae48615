"""R's random numbers: the very values that R draws from the same seed."""

from rlike.base.draws.counts import rbinom, rgeom, rnbinom, rpois
from rlike.base.draws.gamma_family import rbeta, rchisq, rf, rgamma, rt
from rlike.base.draws.sampling import sample, sample_int
from rlike.base.draws.splitting import createDataPartition, sample_split
from rlike.base.draws.transformed import rcauchy, rexp, rlnorm, rlogis, rnorm, runif, rweibull
from rlike.numerics.random.stream import RNGkind, set_seed

__all__ = [
    "RNGkind",
    "createDataPartition",
    "rbeta",
    "rbinom",
    "rcauchy",
    "rchisq",
    "rexp",
    "rf",
    "rgamma",
    "rgeom",
    "rlnorm",
    "rlogis",
    "rnbinom",
    "rnorm",
    "rpois",
    "rt",
    "runif",
    "rweibull",
    "sample",
    "sample_int",
    "sample_split",
    "set_seed",
]
