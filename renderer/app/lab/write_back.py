"""What the button "Write values back as defaults" does."""

import sys

from renderer.api.renderer import Renderer
from renderer.api.shader_editor import ShaderEditor
from renderer.api.tooling import reload_now
from renderer.app.lab.defaults import write_defaults
from renderer.base.bundled import SHADERS
from renderer.base.errors import AssetError
from renderer.gpu.glsl.uniforms import Declaration


def write_back(renderer: Renderer, editors: list[ShaderEditor]) -> str:
    """Write their tuned values into their sources. Prints what happened, and returns that."""
    tuned = {editor: editor.tuned_values() for editor in editors}
    # Built-in files cannot be written, which must not keep the author's own from being.
    own = {
        editor: values for editor, values in tuned.items() if values and not editor.shader.path.is_relative_to(SHADERS)
    }
    chosen = own or tuned
    try:
        values: dict[Declaration, object] = {}
        for each in chosen.values():
            for declaration, value in each.items():
                if values.setdefault(declaration, value) != value:
                    raise AssetError(
                        f"copies of {declaration.line.path.name} differ in {declaration.name}; nothing was written"
                    )
        files = write_defaults(values)
    except AssetError as error:
        message = str(error)
    else:
        message = f"Wrote {len(values)} to {', '.join(path.name for path in files)}" if values else "Nothing is tuned"
        reload_now(renderer)
        # The source holds the values now, so editing them there must show. A broken file keeps the tuned ones.
        for editor in [] if renderer.reload_errors else chosen:
            for declaration in chosen[editor]:
                editor.reset(declaration)
    print(message, file=sys.stderr, flush=True)
    return message
