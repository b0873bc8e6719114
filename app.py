"""`python app.py` serves the site. `flask run` and WSGI servers find it here as `app`."""

from gridgames.cli import main
from gridgames.web import create_app

if __name__ == "__main__":
    main()
else:
    app = create_app()
