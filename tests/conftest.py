import os
import tempfile

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# No test may touch the real user's shared datasets.
_data_folder = tempfile.TemporaryDirectory()
os.environ["ENSEMBLE_PLAYGROUND_DATA"] = _data_folder.name


def pytest_unconfigure():
    _data_folder.cleanup()
