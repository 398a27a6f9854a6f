"""Headless Chromium, driven by its DevTools protocol over a pipe."""
import fcntl
import json
import os
import select
import shutil
import subprocess
import tempfile
from typing import Any

PATIENCE = 120  # s; a busy machine is no failure
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
         "--remote-debugging-pipe"]


class Browser:
    """One tab. `events` gathers all that it reports unasked."""

    def __init__(self) -> None:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        if not program:
            raise RuntimeError("put chromium on the PATH, or name it in CHROMIUM")
        self._profile = tempfile.mkdtemp()
        its_input, self._output = os.pipe()
        self._input, its_output = os.pipe()

        def give_pipes() -> None:
            # Chromium wants them as 3 and 4, which either may be already.
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (its_input, its_output)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self._process = subprocess.Popen(
            [program, *FLAGS, *as_root, f"--user-data-dir={self._profile}", "about:blank"],
            preexec_fn=give_pipes, close_fds=False, stderr=subprocess.DEVNULL)
        os.close(its_input)
        os.close(its_output)
        self.events: list[Any] = []
        self._unread = b""
        self._calls = 0
        self._session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Runtime", "Log", "Network", "Page"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def call(self, method: str, **params: Any) -> Any:
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": params, **self._session}
        os.write(self._output, json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != self._calls:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def run(self, function: str, *arguments: Any) -> Any:
        """Calls a JavaScript function in the page, and awaits its result."""
        answer = self.call("Runtime.evaluate", awaitPromise=True, returnByValue=True,
                           expression=f"({function})(...{json.dumps(arguments)})")
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{function}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def close(self) -> None:
        os.close(self._output)  # Chromium quits when its pipe closes.
        try:
            self._process.wait(20)
        except subprocess.TimeoutExpired:
            self._process.kill()
        os.close(self._input)
        shutil.rmtree(self._profile, ignore_errors=True)

    def _receive(self) -> Any:
        while b"\0" not in self._unread:
            if not select.select([self._input], [], [], PATIENCE)[0]:
                raise TimeoutError("Chromium does not answer")
            if not (more := os.read(self._input, 1 << 20)):
                raise RuntimeError("Chromium has quit")
            self._unread += more
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)
