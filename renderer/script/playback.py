"""Play a scene: answer its keys, move it on, and draw it."""

import math
from dataclasses import replace

from renderer.api.frame import Frame
from renderer.base.input import Input
from renderer.features.models.stage import Stage
from renderer.play import Pool
from renderer.script.chase_camera import ChaseCamera
from renderer.script.controls import SCHEMES, read_intent
from renderer.script.drivers import Driver, FlatDriver, ModelDriver, PlatformerDriver, WalkerDriver
from renderer.script.flat_camera import FlatCamera
from renderer.script.flowing import FluidNode, SceneFlow
from renderer.script.model_camera import ModelCamera
from renderer.script.node import Node, to_xyz
from renderer.script.node_kinds import AmbientNode, LevelNode, ModelNode, PoolNode, SpriteNode, WorldNode
from renderer.script.scene_state import SceneState
from renderer.script.shader_clock import ShaderClock
from renderer.script.terrains import SceneTerrains
from renderer.sectors.plan import TURN

_LONGEST_FALL = 1000  # pixels below the lowest level, at which a platformer starts again


class Playback:
    """A scene in motion. If no node has the standard keys and the camera has no path, the camera gets them."""

    def __init__(self, scene: SceneState, size: tuple[int, int]) -> None:
        self.scene = scene
        self.time = 0.0
        self.done = False  # a key has asked to quit
        self.flat_camera = FlatCamera(scene, size)
        self.model_camera = ModelCamera(scene, size)
        self._mode = scene.mode
        self._worlds = scene.all(WorldNode)  # if there are any, models stand in them
        self._shader_clock = ShaderClock(scene.nodes)
        camera = scene.camera
        self._starts = {node: (node.position, node.angle, node.route_point) for node in (*scene.nodes, camera)}

        self._terrains = SceneTerrains(scene, scene.solid_layers)
        self._pool_nodes = scene.all(PoolNode)
        self._visible_pools: list[Pool] = []  # drivers share this list
        self._swimmers = [node for node in scene.all(SpriteNode) if node.has_keys or node.route]
        self._place_terrains_and_pools()
        self._flow = SceneFlow(scene) if scene.all(FluidNode) else None

        if not camera.route and not any(node.standard_keys for node in scene.nodes):
            camera.standard_keys = True
        for world in self._worlds:
            self._apply_camera_settings(world)
        self._chase_camera = None
        if self._worlds and isinstance(camera.follows, ModelNode):
            self._chase_camera = ChaseCamera(scene, self._worlds[0], camera.follows)
        self._drivers = {node: self._make_driver(node) for node in scene.nodes if node.has_keys}
        self._camera_driver = self._choose_camera_driver()
        self._drivers[camera] = self._camera_driver
        self._advance(0, None)

    @property
    def captures_mouse(self) -> bool:
        """Whether the mouse looks around, so that a window should hold on to it."""
        return self._mode == "fps" and any(node.standard_keys for node in self._drivers)

    def update(self, dt: float, input: Input) -> None:
        """Move everything on by `dt` seconds."""
        self.time += dt
        self._place_terrains_and_pools()
        for node, driver in self._drivers.items():
            self._answer_keys(node, driver, dt, input)
        self._advance(dt, input)
        for pool in self._visible_pools:
            pool.update(dt, self._swimmers)
        if self._flow:
            self._flow.update(dt, [node for node in self._swimmers if node.visible])
        self._shader_clock.advance_to(self.time)

    def render(self, frame: Frame) -> None:
        """Draw the visible nodes."""
        stages: dict[float, Stage] = {}  # models of one depth share a depth buffer
        for node in self.scene.nodes:
            if not node.visible:
                continue
            if isinstance(node, WorldNode):
                node.render_with(frame, [model for model in self.scene.all(ModelNode) if model.visible])
            elif isinstance(node, ModelNode) and not self._worlds:
                if node.depth not in stages:
                    stages[node.depth] = frame.stage(self.model_camera.camera, depth=node.depth, smooth=True)
                node.render_on(stages[node.depth])
            elif isinstance(node, AmbientNode):
                self._terrains.place()
                for (level_node, layer), terrain in self._terrains.by_layer.items():
                    if self.scene.shapes or layer.tilemap is None:
                        frame.occluder(terrain)
                    else:
                        frame.occluder(layer, level_node.drawn_position[:2])
            node.render(frame)
        if self._flow:
            self._flow.render(frame)

    def _answer_keys(self, node: Node, driver: Driver, dt: float, input: Input) -> None:
        if node.standard_keys:
            intent = read_intent(dt, input, keys=SCHEMES[self._mode] | node.keys, mouse_mode=self._mode)
        else:
            intent = read_intent(dt, input, keys=node.keys, mouse_mode=None)
        driver.steer(intent, self._mode, dt)
        if "toggle" in intent.pressed:
            node.visible = not node.visible
        if "quit" in intent.pressed:
            self.done = True
        if "reset" in intent.pressed:
            driver.reset()
            node.position, node.angle, node.route_point = self._starts[node]

    def _advance(self, dt: float, input: Input | None) -> None:
        """Move what needs no driver: routes, animations, and cameras that follow."""
        for node in self.scene.nodes:
            node.follow_route(self.time)
            for animation in node.animations:
                animation.advance(dt, node.state, input)
        camera = self.scene.camera
        if camera.route:
            self._camera_driver.go_to(to_xyz(camera.route.at(self.time * camera.route_speed)))
        self.flat_camera.follow(dt)
        self.model_camera.follow(dt)
        if self._chase_camera:
            self._chase_camera.follow()

    def _place_terrains_and_pools(self) -> None:
        """Move them to where their nodes are drawn."""
        self._terrains.place()
        self._visible_pools[:] = [pool for node in self._pool_nodes for pool in node.place_pools()]

    def _apply_camera_settings(self, world: WorldNode) -> None:
        """A Build map is seen from its pose, so that is what the script's camera sets."""
        camera = self.scene.camera
        if camera.eye:
            x, y, z = camera.eye
            world.pose = replace(world.pose, x=x, y=y, z=z, sector=-1)
        elif camera.center:
            x, y = camera.center
            world.pose = replace(world.pose, x=x, y=y, sector=-1)
        world.pose.ang += camera.angle[2] * TURN / 360
        world.fov = camera.fov or world.fov

    def _make_driver(self, node: Node) -> Driver:
        if isinstance(node, ModelNode):
            return ModelDriver(node, self._worlds[0] if self._worlds else self.model_camera.camera)
        if isinstance(node, WorldNode):
            return WalkerDriver(node, node.speed)
        walks = node.standard_keys or any(action in ("left", "right", "jump") for action in node.keys.values())
        if isinstance(node, SpriteNode) and self._mode == "platformer" and walks:
            bottoms = [each.level.bounds.bottom + each.position[1] for each in self.scene.all(LevelNode)]
            lowest_level = max(bottoms, default=math.inf)
            lowest_y = max(lowest_level, node.position[1]) + _LONGEST_FALL
            fluids = list(self._flow.fluids.values()) if self._flow else []
            return PlatformerDriver(node, self._terrains.all, self._visible_pools, fluids, lowest_y=lowest_y)
        return FlatDriver(node, self._terrains.all)

    def _choose_camera_driver(self) -> WalkerDriver | ModelCamera | FlatCamera:
        """What the camera's keys and path move: the first Build map's pose, or else the 3D camera, or the flat one."""
        worlds = self._worlds
        if worlds:
            own_driver = self._drivers.get(worlds[0])
            if isinstance(own_driver, WalkerDriver):
                return own_driver
            return WalkerDriver(worlds[0], self.scene.camera.speed)
        return self.model_camera if self.scene.all(ModelNode) else self.flat_camera
