from contextlib import contextmanager
from itertools import count
from uuid import uuid4

import pytest

from benchmarks.client import Client
from tests.conftest import use_scripts
from tests.essays import ESSAY

_numbers = count()


@pytest.fixture(scope="session")
def shared_client(home, scripts):
    with pytest.MonkeyPatch.context() as patch:
        use_scripts(patch, scripts)
        client = Client()
    with client:
        yield client


@pytest.fixture(autouse=True)
def _scripted(request):
    """Each server of these tests has the scripted tagger, unless its test asks for `weights`."""
    if "weights" not in request.fixturenames:
        request.getfixturevalue("scripted")


@pytest.fixture
def weights():
    """The servers that this test starts have the shipped model."""


@pytest.fixture
def held(scripts):
    """Within `with held():`, no settled reading ends."""

    @contextmanager
    def hold():
        (scripts / "hold").touch()
        try:
            yield
        finally:
            (scripts / "hold").unlink()

    return hold


@pytest.fixture
def uri():
    return f"file:///essays/{next(_numbers)}.md"


@pytest.fixture
def client(shared_client, uri):
    """One server for many tests, with the settings put back and the document closed after each."""
    shared_client.inbox.clear()
    yield shared_client
    shared_client.close(uri)
    shared_client.configure()


@pytest.fixture
def essay(client, uri):
    client.open(uri, ESSAY)
    return uri


@pytest.fixture
def profile(client):
    client.configure(profile=(name := uuid4().hex))
    return name
