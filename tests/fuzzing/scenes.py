"""Scripts that between them use every command, on the other samples."""

SCENES = {
    "flat.scene": """// A hero in a level.
engineMode platformer
size 64 48
background #102030
load orthogonal.tmx as hall
solid csv
load sheet.png as hero frames 8 8
load aseprite.json as friend smooth
place hero 4 -6
place friend at chest
scale hero 1 1
turn friend 30
depth friend 210
bindInput hero
speed hero 90
bindKey hero z jump
bindAnim hero frames 0 1 2 fps 8 on running
bindAnim friend run
bindAnim friend bob 3 2
copy friend as twin
bindPath twin 0 0  20 4  9 30 smooth speed 40 pingpong
camera follow hero zoom 2
text "two words" 2 2 size 9 as hint
bindKey hint h toggle
spark 0 0 20 9
""",
    "lit.scene": """engineMode topdown
load world.ldtk level Hall
load sheet.png as hero
bindInput hero
load liquid.glsl as goo
pool goo 2 8 20 8 as pond
set pond height 0.7
set pond tone 255 128 0
light 0 -4 30 cone 90 intensity 2 as lamp
tint lamp gold
attach lamp hero
ambient #9098b8 above 2
effect vignette
text here 1 1 world
camera 12 8
""",
    "flow.scene": """load orthogonal.tmx
flow cell 2 gravity 0 300
fill water 2 2 12 6 viscosity 0.1
fill oil at chest density 0.5 as slick
pour slick 8 1 velocity 20 0 rate 90 as tap
bindKey tap t toggle
drain 0 12 4 4
""",
    "models.scene": """engineMode orbit  /* or fps */
viewDistance 40
load cube.raw
load house.obj as house
place house 2 0 1
scale house 1 2 0.5
turn house 10 20 30
renderMode house wireframe
culling house gentle
bindAnim house spin 40 0 90
bindAnim cube.raw frames cube.raw assimp.raw fps 4
bindPath house 0 0 0  3 1 0  1 2 2 loop
bindInput house
camera 1 -8 2.5 lookAt 0 0 1 fov 60
copy cube.raw as other
hide other
""",
    "walk.scene": """engineMode fps
load rooms.map art game
bindInput camera
speed camera 900
camera 300 1000 500 fov 80
turn camera 10
""",
}
