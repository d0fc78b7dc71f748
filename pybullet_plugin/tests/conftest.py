import pybullet as p
import pytest
from worlds import connect


@pytest.fixture
def client():
    """Client 0, with gravity and no bodies."""
    number = connect()
    assert number == 0
    yield number
    for other in range(8):
        if p.isConnected(other):
            p.disconnect(other)


@pytest.fixture(params=["kinematic", "dynamic"])
def mode(request):
    return request.param
