"""Images on quads, and what is drawn as they are: shapes, panels and canvases. Also sheets and animations."""
