"""The names of blend modes."""

# The editors' modes that GL cannot do by itself. Only tilemaps and layers take them.
LAYER_MODES = (
    "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hard-light", "soft-light", "difference",
    "exclusion",
)  # fmt: skip
