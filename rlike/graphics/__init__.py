"""Panel geometry, then drawing. matplotlib is loaded on first use."""
