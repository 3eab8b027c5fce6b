import os
import shutil

import pytest

from tests.hosting.conftest import club, own_folders
from tests.web.browser import Browser

__all__ = ["club", "own_folders"]


@pytest.fixture
def browser(tmp_path):
    if not shutil.which("chromium") and not os.environ.get("TIERCE_NEEDS_BROWSER"):
        pytest.skip("chromium is not installed")
    browser = Browser(tmp_path / "profile")
    yield browser
    browser.close()
