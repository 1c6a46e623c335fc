"""Ctrl-C, and the other ways in which a process is asked to stop. Only the main thread can handle them."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def keeping_signal_handlers() -> Iterator[list[signal.Signals]]:
    """Undo what the block does to their handlers. Yields the signals that it may handle."""
    is_main = threading.current_thread() is threading.main_thread()
    handlers = {number: signal.getsignal(number) for number in _STOPS if is_main}
    handlers = {number: handler for number, handler in handlers.items() if handler is not None}  # None: set from C
    try:
        yield list(handlers)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


@contextmanager
def holding_signals() -> Iterator[None]:
    """Handlers that are written in Python, such as that of Ctrl-C, run only when the block has ended."""
    held: list[int] = []
    try:
        with keeping_signal_handlers() as numbers:
            for number in numbers:
                if callable(signal.getsignal(number)):
                    signal.signal(number, lambda number, _: held.append(number))
            yield
    finally:
        if held:
            signal.raise_signal(held[0])


@contextmanager
def unwinding_when_stopped() -> Iterator[None]:
    """Signals that would end the process on the spot raise `SystemExit` instead, so that scratch files are removed."""
    with keeping_signal_handlers() as numbers:
        for number in numbers:
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, lambda number, _: sys.exit(128 + number))
        yield
