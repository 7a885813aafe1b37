import pytest

from tests.phones.served import Served


@pytest.fixture
def serve():
    started = []

    def serve(options="--port 0"):
        started.append(Served(options))
        return started[-1]

    yield serve
    for each in started:
        each.process.kill()
        each.process.communicate()


@pytest.fixture
def phone(trio, serve):
    return serve()
