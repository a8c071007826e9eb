from itertools import count

import pytest

from benchmarks.client import Client
from tests.essays import ESSAY

_numbers = count()


@pytest.fixture(scope="session")
def shared_client(home):
    with Client() as client:
        yield client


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
