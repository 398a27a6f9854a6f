"""Takes the manual's picture of the page: portrait.py <site> <picture.png>"""
import contextlib
import pathlib
import sys

from chromium import Chromium
from hosting import hosted
from visitor import Visitor

site, picture = (pathlib.Path(name).resolve() for name in sys.argv[1:])
with hosted(site) as address, contextlib.closing(Chromium()) as browser:
    user = Visitor(browser, (1360, 800), is_phone=False)
    user.open(f"{address}#scene=horde")
    # Once the browser has optimised the code, the cost is what a player sees.
    for ticks in (1000, 1000, 560):
        user.repeat("#restart", 1)
        user.repeat("#step", ticks)
    user.screenshot(picture)
