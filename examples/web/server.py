"""Serves a folder to this machine alone: server.py <folder> [port]"""
import functools
import http.server
import sys

USUAL_PORT = 8000


class Handler(http.server.SimpleHTTPRequestHandler):
    # Some systems map these wrongly, and a browser then refuses them.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        """Keeps the address the last line in the terminal."""


def listen(folder: str, port: int) -> http.server.HTTPServer:
    """Port 0 is any that is free."""
    handler = functools.partial(Handler, directory=folder)
    return http.server.ThreadingHTTPServer(("127.0.0.1", port), handler)


def main(folder: str, port: str = "") -> None:
    try:
        server = listen(folder, int(port or USUAL_PORT))
    except OSError as error:
        if port:
            sys.exit(f"thigmo: cannot serve on port {port}: {error.strerror}")
        server = listen(folder, 0)
    print(f"Open http://localhost:{server.server_port}/ (Ctrl+C stops the server)", flush=True)
    try:
        server.serve_forever()
    except KeyboardInterrupt:
        print()


if __name__ == "__main__":
    main(*sys.argv[1:])
