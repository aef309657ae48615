"""Analysis of variance, likelihoods, model selection and tidy tables."""

__all__: list[str] = []
