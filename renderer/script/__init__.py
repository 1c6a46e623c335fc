"""Scene scripts: text files that set up a scene, one command to a line. docs/scripts.md is the reference.

`lexer` splits the text into words, and `parser` checks each line against `grammar` to make a `Statement`. `commands`
carries the statements out, which fills a `SceneState` with nodes. A `Playback` moves and draws those. `Scene` ties the
steps together, and repeats them when a file is saved.
"""
