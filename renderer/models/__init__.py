"""3D models without GL: their shared store, their copies, and culling."""
