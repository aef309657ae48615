"""Everything that touches matplotlib. Nothing imports this until something is drawn."""
