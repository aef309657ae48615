"""From formula text and data to a model frame and the columns of a design."""
