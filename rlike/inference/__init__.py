"""Tests, model selection, robust covariances, assumption checks and resampling."""
