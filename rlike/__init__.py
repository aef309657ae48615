"""R's lm, summary, diagnostics and plots, with R's numbers and R's printed text."""
