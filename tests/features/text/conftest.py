import pytest
from font_support import box_font
from support import WHITE, solid


@pytest.fixture
def blocks(r):
    """Every glyph is a white 4x6 block, and so is any character that it lacks."""
    return r.load_grid_font(solid(WHITE, 20, 6), (4, 6), "abc-?")


@pytest.fixture
def boxes(r, write):
    """Loads `box_font` at the size at which its units are pixels."""
    return lambda *, line_gap=0, color=None, **options: r.load_font(
        write(f"{color}.ttf", box_font(line_gap=line_gap, color=color)), size=10, **options
    )
