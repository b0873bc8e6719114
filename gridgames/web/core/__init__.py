"""What every page uses: sessions, guards, headers, errors, static files and Jinja."""
