"""Handles that the features share: images, textures and users' shaders, and reloading them when their files change."""
