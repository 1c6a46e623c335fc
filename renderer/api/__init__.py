"""`Renderer`, `Frame` and `Canvas`: where the engine and the features are put together."""
