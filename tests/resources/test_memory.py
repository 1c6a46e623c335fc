"""Running out of memory, and not hoarding it."""

import subprocess
import sys
import tracemalloc

import pytest
from support import GREEN, RED, at, on_linux, solid

OUT_OF_MEMORY = """
import resource, sys, numpy as np, renderer as rn
r = rn.Renderer((8, 8))
pixels = np.full((int(sys.argv[1]), int(sys.argv[1]), 4), 255, np.uint8)

def shows(image):
    with r.frame(clear="black") as f:
        f.sprite(image, (0, 0))
    return r.read()[1, 1, 0] == 255

images = [r.load_image(pixels[:4, :4])]
shows(images[0])
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (300 << 20), resource.RLIM_INFINITY))
try:
    for _ in range(99):
        images.append(r.load_image(pixels))
except (rn.RendererError, MemoryError):
    resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
    print("refused", len(images) > 1, all(map(shows, images)), shows(r.load_image(pixels)))
"""


@on_linux
@pytest.mark.parametrize("side", [2048, 2100])
def test_a_failed_allocation_is_an_error_and_what_was_loaded_stays(r, side):
    if not r.ctx.info["GL_RENDERER"].startswith("llvmpipe"):
        pytest.skip("only llvmpipe's textures count against the process")
    result = subprocess.run([sys.executable, "-c", OUT_OF_MEMORY, str(side)], capture_output=True, text=True)
    assert result.stdout.split() == ["refused", "True", "True", "True"], result.stderr


def test_many_large_images_are_each_drawn_right(r):
    """Past a number of pages they get textures of their own, so that the atlas is not copied as it grows."""
    images = [r.load_image(solid(RED if number % 2 else GREEN, 1100)) for number in range(20)]
    with r.frame() as f:
        for number, image in enumerate(images):
            f.sprite(image, (number, 0), depth=number)
    assert [at(r, number, 0) for number in range(20)] == [GREEN, RED] * 10
    assert 1 < r.stats.draws <= 6


def test_text_that_changes_is_not_kept(r):
    font = r.load_font()
    log = "lorem ipsum dolor sit amet\n" * 370
    tracemalloc.start()
    try:
        for number in range(60):
            with r.frame() as f:
                f.text(f"{log}{number}", (0, 0), font=font)
            if number == 20:
                early, _ = tracemalloc.get_traced_memory()
        late, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert late < early * 1.2
