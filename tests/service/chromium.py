"""A real browser for the tests."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

# The shell is the same engine without a window's machinery, and takes far less processor time.
PROGRAM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
# Pages are drawn in one process, and not through an imitation of a graphics card.
ARGUMENTS = ["--disable-gpu", "--disable-software-rasterizer", "--disable-site-isolation-trials"]


@contextmanager
def running_chromium():
    if not PROGRAM:
        pytest.skip("needs Chromium on PATH (on Debian: apt-get install chromium-headless-shell)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=PROGRAM, args=ARGUMENTS)
