"""From what was handed in to its grids: files, decoding, terminal, rows, layout, grids."""
