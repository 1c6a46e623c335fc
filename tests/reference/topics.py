"""Where each public name goes in the reference, and which part of the guide explains it.

A class brings its members with it. Those of `Renderer` and `Frame` belong to many topics, so each is listed.
"""

from typing import NamedTuple

SPREAD_OVER_TOPICS = "Renderer", "Frame"
# The classes that signatures name, but that users never name themselves.
DESCRIBED_CLASSES = {
    "Body": "anything with a `rect`, such as a `Platformer`",
    "HeldKeys": "an `Input`",
    "LiveImage": "a loaded image, a frame of a sheet, or a canvas",
    "Outlined": "a `play.Terrain`",
    "Readable": "a binary file object to read from",
    "SlidingImage": "a `Canvas`",
    "Steering": "a dict of the keywords of `Walker.update`",
    "Surface": "a pygame `Surface`",
    "Writable": "a binary file object to write to",
}


class Topic(NamedTuple):
    title: str
    guide: str  # from docs/
    names: str  # as they follow "renderer.", with spaces between them


PAGES = {
    "Drawing": [
        Topic("The renderer", "drawing.md#the-renderer", "Renderer Renderer.frame Renderer.render Renderer.read Renderer.save Renderer.resize Renderer.size Renderer.close"),
        Topic("In your own GL context", "hosts.md#in-your-own-moderngl-program", "Renderer.ctx Renderer.texture Renderer.present"),
        Topic("A frame", "drawing.md#order", "Frame Frame.screen Frame.view Frame.time Frame.render Entity TOP Rect"),
        Topic("The camera", "drawing.md#the-camera", "Camera"),
        Topic("Sprites", "drawing.md#sprites", "Renderer.load_image Frame.sprite Frame.sprites Image"),
        Topic("Sheets", "sheets.md", "Renderer.load_sheet Sheet Animation"),
        Topic("Shapes", "drawing.md#shapes", "Frame.rect Frame.rects Frame.circle Frame.circles Frame.line Frame.lines Frame.polygon Frame.panel"),
        Topic("Meshes", "drawing.md#meshes-and-ribbons", "Frame.mesh Frame.ribbon"),
        Topic("Particles", "drawing.md#particles", "play.Emitter"),
        Topic("Sparks", "drawing.md#sparks", "Frame.spark Frame.sparks"),
        Topic("Text", "text.md", "Frame.text Renderer.load_font Renderer.load_grid_font Font Span TextLayout"),
    ],
    "Levels": [
        Topic("Tilemaps", "levels.md#tilemaps", "Renderer.load_tileset Frame.tilemap Tilemap Tileset TileInfo Grid FLIP_X FLIP_Y FLIP_DIAGONAL"),
        Topic("Levels from an editor", "levels.md#levels", "Renderer.load_level Renderer.load_levels Frame.level Level Layer LevelObject"),
    ],
    "Games": [
        Topic("The loop", "games.md", "run simulate Game WindowOptions ASSETS"),
        Topic("Input", "input.md", "Input InputEvent Pad"),
        Topic("Platformers", "platformers.md", "play.Platformer play.Tuning play.Terrain play.RayHit"),
        Topic("Paths", "games.md#paths", "play.Route"),
        Topic("Sound", "sound.md", "Renderer.load_sound Sound Voice Renderer.voices Renderer.sound_volume Renderer.sounds_played PlayedSound"),
        Topic("Scripts", "scripts.md#from-python", "Scene SceneObject"),
        Topic("Compiling shaders early", "games.md#shipping-a-game", "Renderer.warm_up"),
    ],
    "Liquids": [
        Topic("Liquid shaders", "liquids.md", "Renderer.load_liquid Liquid Renderer.load_texture Texture"),
        Topic("Masks", "liquids.md#masks", "Frame.mask Frame.masks"),
        Topic("Fields", "liquids.md#fields", "Frame.field"),
        Topic("Pools, waterfalls and vials", "liquids.md#pools-waterfalls-and-vials", "play.Pool play.Waterfall play.Vial"),
        Topic("Lakes", "liquids.md#lakes", "play.Lake"),
        Topic("Liquid that flows", "flow.md", "play.Flow play.Fluid"),
    ],
    "Effects": [
        Topic("Lights", "lights.md", "Frame.light Frame.lights Frame.occluder Frame.lighting"),
        Topic("Effects on the picture", "effects.md", "Renderer.load_effect Frame.effect Effect"),
        Topic("Clipping", "effects.md#clipping", "Frame.clip"),
        Topic("Canvases", "effects.md#canvases", "Renderer.make_canvas Frame.canvas Canvas"),
        Topic("Materials", "materials.md", "Renderer.load_material Material"),
        Topic("States", "states.md", "Renderer.load_state State"),
        Topic("Reloading", "drawing.md#reloading", "Renderer.watch Renderer.reload_errors"),
    ],
    "3D": [
        Topic("Models", "models.md", "Renderer.load_model Frame.stage Stage Model Camera3D"),
        Topic("Build worlds", "worlds.md", "Frame.world sectors.World sectors.Pose sectors.View sectors.Hit WorldView"),
        Topic("Writing a world", "worlds.md#writing-a-world", "sectors.Builder sectors.z_of"),
        Topic("Walking", "worlds.md#walking", "play.Walker play.first_person play.draw_overhead"),
    ],
    "Testing": [
        Topic("The pytest fixtures", "testing.md#the-fixtures", "make_renderer golden golden.clip golden.together"),
        Topic("Comparing pictures", "testing.md#tolerance", "testing.compare testing.Comparison testing.Tolerance testing.EXACT"),
        Topic("Chosen moments", "testing.md#chosen-moments", "testing.moments"),
        Topic("The inspector", "testing.md#the-inspector", "Renderer.stats Stats Renderer.explain Explanation BatchInfo Renderer.pick Hit"),
        Topic("Errors", "limits.md", "RendererError ArgumentError AssetError ShaderError ScriptError ContextError"),
    ],
}  # fmt: skip
