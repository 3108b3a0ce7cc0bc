import pytest

from stillroom.importing import extract
from tests.support.once import in_the_kept_worker


@pytest.fixture(autouse=True)
def one_worker():
    """Starting a process for each document takes longer than reading it. Tests on a real server still do that."""
    with in_the_kept_worker(extract, "DOCUMENT_JOB"):
        yield
