"""One service as a real process, with the test in the facade's place."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack

from stickstage.protocol import codec
from stickstage.protocol.bus import Answer, Changes, Failure, FromService, Hello
from stickstage.protocol.transport import sockets

PATIENCE_MS = 60_000


def start_service(stack, name, *arguments, env=None, stderr=None):
    command = [sys.executable, "-m", "stickstage.services.host", "service", name, *arguments]
    # Its scratch folder goes inside one of ours, since a killed process cannot remove it.
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    env = {**(env or os.environ), "TMPDIR": folder}
    process = stack.enter_context(subprocess.Popen(command, env=env, stderr=stderr))
    stack.callback(process.kill)
    return process


class Solo:
    def __init__(self, name, env=None):
        self.name, self.env = name, env

    def __enter__(self):
        with ExitStack() as stack:
            address = (
                f"ipc://{stack.enter_context(tempfile.TemporaryDirectory(dir='/tmp'))}/bus"  # a socket's path is short
            )
            self._socket = stack.enter_context(sockets.listen(address, size_cap=False))
            self.process = start_service(stack, self.name, "--bus", address, env=self.env)
            self.manifest = self._receive(Hello).manifest
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def ask(self, message):
        self._socket.send_multipart([self._peer, *codec.encode_parts(message)])
        return self._receive(Changes | Answer | Failure)

    def _receive(self, kind):
        """A service that is left alone says Hello again."""
        for _ in range(PATIENCE_MS // 100):
            if self._socket.poll(100):
                self._peer, *parts = self._socket.recv_multipart()
                if isinstance(message := codec.decode_parts(parts, FromService), kind):
                    return message
            assert self.process.poll() is None, f"{self.name} exited"
        raise AssertionError(f"{self.name} did not answer")
