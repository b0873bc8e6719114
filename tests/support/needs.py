import os

import pytest


def need(found, program):
    """Skip where a program is missing, except in CI, where that would hide untested code."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not on the PATH")
