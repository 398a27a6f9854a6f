"""Plays the built page in a headless browser: run.py chromium|firefox <site> [unittest arguments]

With THIGMO_SCREENSHOTS set to a folder, it leaves screenshots there.
"""
import contextlib
import pathlib
import sys
import unittest
from typing import Callable

from browser import Browser
from chromium import Chromium
from firefox import Firefox
from hosting import hosted
from visit import Visit

BROWSERS: dict[str, Callable[[], Browser]] = {"chromium": Chromium, "firefox": Firefox}

name, site, *options = sys.argv[1:]
browser = BROWSERS[name]()
with contextlib.closing(browser), hosted(pathlib.Path(site).resolve()) as address:
    Visit.address, Visit.browser = address, browser
    unittest.main(None, argv=[sys.argv[0], "discover", "-s", str(pathlib.Path(__file__).parent),
                              *options])
