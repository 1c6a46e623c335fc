"""3D models: their shared store, their copies, culling, and the stages that show them."""
