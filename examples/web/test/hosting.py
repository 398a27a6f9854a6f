"""Serves a built page while it is visited."""
import contextlib
import pathlib
import subprocess
import sys
from typing import Iterator

SERVER = pathlib.Path(__file__).resolve().parents[1] / "server.py"


@contextlib.contextmanager
def hosted(site: pathlib.Path) -> Iterator[str]:
    """Gives its address. Serving the folder above puts the page under a sub-path."""
    with subprocess.Popen([sys.executable, SERVER, site.parent, "0"],
                          stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield f"{server.stdout.readline().split()[1]}{site.name}/"
        finally:
            server.terminate()
