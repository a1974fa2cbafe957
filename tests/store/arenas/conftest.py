import pytest


@pytest.fixture(params=[".tmx", ".tmj"])
def path(request, tmp_path):
    return tmp_path / f"forêt noire{request.param}"
