import pytest

from tests.support.rooms import Host


@pytest.fixture
def host(app):
    """Of a room on TRAP, in each store."""
    return Host(app)


@pytest.fixture
def site(make_app):
    """For what does not depend on the store."""
    return make_app()
