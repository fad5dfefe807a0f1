"""A relay on loopback between the browser and the server, whose line can be cut as closing a laptop does."""

import socket
import threading
from contextlib import contextmanager, suppress


@contextmanager
def relaying(port, to):
    listener, open_ends = socket.create_server(("127.0.0.1", port)), []

    def copy(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def accept():
        with suppress(OSError):
            while True:
                ends = listener.accept()[0], socket.create_connection(("127.0.0.1", to))
                open_ends.extend(ends)
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=copy, args=pair, daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        for end in (listener, *open_ends):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()
