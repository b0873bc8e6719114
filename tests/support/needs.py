import os
from importlib.util import find_spec

import pytest


def need(found, program):
    """Skip where a program is missing, except in CI, where that would hide untested code."""
    if not found:
        _go_without(f"{program} is not on the PATH")


def need_package(name):
    """The same for a package. A test file calls it before it imports the package."""
    if not find_spec(name):
        _go_without(f"{name} is not installed: pip install -r tests/requirements.txt")


def _go_without(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)
