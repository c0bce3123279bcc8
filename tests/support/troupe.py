"""The facade as a real process, with the test as its client and as all of its services."""

import itertools
import subprocess
import tempfile
import threading
from contextlib import ExitStack

from solo import PATIENCE_MS, start_service

from stickstage.protocol import codec
from stickstage.protocol.bus import BUS_VERSION, PING, Answer, Call, Changes, Hello, Tick, ToService
from stickstage.protocol.client.envelopes import Reply, Request
from stickstage.protocol.client.ops import Ran
from stickstage.protocol.manifest import Manifest
from stickstage.protocol.transport import sockets

SCENE = {"actors": {"ann": {"at": 0}, "bob": {"at": 2}}}


class Fake:
    """A service that notes what it is sent.

    `on_tick(update)` answers the ticks in which time passes, and `on_call(call)` ops. Either may return raw bytes.
    """

    def __init__(self, name, phase, on_tick=None, on_call=None, *, busy=True, version=BUS_VERSION, **manifest):
        self.hello = Hello(Manifest(name=name, phase=phase, **manifest), pid=1, version=version)
        self.on_tick, self.on_call, self.busy = on_tick, on_call, busy
        self.messages = []

    def ticks(self):
        """The updates that it was sent, by tick, from tick 1."""
        return {tick.update.tick: tick.update for tick in self.messages if isinstance(tick, Tick) and tick.seconds}

    def serve(self, address, stop):
        with sockets.connect(address) as bus:
            bus.send(codec.encode(self.hello))
            while not stop.is_set():
                if bus.poll(20) and (parts := bus.recv_multipart()) != [PING]:
                    self.messages.append(codec.decode_parts(parts, ToService))
                    reply = self._answer(self.messages[-1])
                    bus.send(reply if isinstance(reply, bytes) else codec.encode(reply))

    def _answer(self, message):
        if isinstance(message, Call):
            return self.on_call(message) if self.on_call else Answer()
        if isinstance(message, Tick) and message.seconds and self.on_tick:
            return self.on_tick(message.update) or Changes(busy=self.busy)
        return Changes(busy=self.busy)


class Troupe:
    def __init__(self, *fakes):
        self._fakes = fakes
        self._ids = itertools.count()

    def __enter__(self):
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp"))
            bus, clients = f"ipc://{folder}/bus", f"ipc://{folder}/clients"
            awaited = [f"--wait-for={fake.hello.manifest.name}" for fake in self._fakes]
            arguments = ("--bus", bus, "--private", clients, *awaited)
            self.process = start_service(stack, "facade", *arguments, stderr=subprocess.PIPE)
            stop = threading.Event()
            for fake in self._fakes:
                thread = threading.Thread(target=fake.serve, args=(bus, stop))
                thread.start()
                stack.callback(thread.join)
            stack.callback(stop.set)
            self.clients = clients
            self.socket = stack.enter_context(sockets.connect(clients))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def exchange(self, data):
        self.socket.send(data)
        for _ in range(PATIENCE_MS // 100):
            if self.socket.poll(100):
                return codec.decode(self.socket.recv(), Reply)
            assert self.process.poll() is None, self.last_words()
        raise AssertionError("the facade did not answer")

    def ask(self, op, **args):
        return self.exchange(codec.encode(Request(str(next(self._ids)), op, args)))

    def do(self, op, **args):
        """The op's result. Raises its error."""
        reply = self.ask(op, **args)
        if reply.error:
            raise reply.error.exception()
        return reply.result

    def load(self, **keys):
        self._ticks = 0
        return self.do("load", scene=SCENE | keys)

    def run_to(self, ticks):
        """Until so many ticks have run in all, or the scene ends."""
        ran = Ran(self._ticks, ended=False, progress=0)
        while ran.ticks < ticks and not ran.ended:
            ran = codec.convert(self.do("run", ticks=ticks - ran.ticks), Ran)
        self._ticks = ran.ticks
        return ran

    def last_words(self):
        return self.process.communicate(timeout=PATIENCE_MS / 1000)[1].decode()
