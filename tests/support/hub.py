"""A stand-in for the model hub, on loopback. It serves the real files, and waits halfway through the large one."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from huggingface_hub import try_to_load_from_cache


class Hub:
    def __enter__(self):
        self.requests, self.send_the_rest, self.is_up = [], threading.Event(), True
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.hub = self
        threading.Thread(target=self._server.serve_forever).start()
        return self

    def __exit__(self, *_):
        self.send_the_rest.set()
        self._server.shutdown()
        self._server.server_close()

    def environment(self, folder):
        """For a Stillroom that has no model yet."""
        address = f"http://127.0.0.1:{self._server.server_port}"
        return {"HF_ENDPOINT": address, "HF_HUB_CACHE": str(folder / "models"), "no_proxy": "127.0.0.1"}


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server.hub
        repository, found, name = self.path.lstrip("/").partition("/resolve/main/")
        if not (hub.is_up and found):
            return self.send_error(404)
        hub.requests.append((self.command, name))
        content = Path(try_to_load_from_cache(repository, name)).read_bytes()
        self.send_response(200)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        if content := self.do_HEAD():
            half = len(content) // 2
            self.wfile.write(content[:half])
            if self.path.endswith(".onnx"):
                self.server.hub.send_the_rest.wait(60)
            self.wfile.write(content[half:])

    def log_message(self, *_):
        pass
