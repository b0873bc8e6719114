"""What each student handed in, read from files, folders, zips and platforms' downloads."""
