"""What every workload shares. A workload is a generator of (host seconds, whole seconds), one pair a frame."""

from time import perf_counter

SIZE = 1280, 720
RELEASE_FOLDER = "BENCHMARK_RELEASE_FOLDER"  # the environment variable that says where the release is checked out


def peer_frames(host, draw, between=lambda: None):
    while True:
        between()
        began = perf_counter()
        host()
        handed_over = perf_counter()
        draw()
        yield handed_over - began, perf_counter() - began


def our_frames(renderer, frame, between=lambda: None):
    """Host time is the wall time of `frame`, less what the renderer spent inside GL's draw and clear calls."""
    while True:
        between()
        began = perf_counter()
        frame()
        submitted = perf_counter()
        renderer.ctx.finish()
        yield submitted - began - renderer.stats.seconds.draw, perf_counter() - began
