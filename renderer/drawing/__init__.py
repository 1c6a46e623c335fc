"""The door for users: `Renderer`, `Frame`, and what they load. All is exported by `renderer`."""
