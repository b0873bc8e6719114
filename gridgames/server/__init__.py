"""Running the site on a machine: the server, its settings and its address."""
