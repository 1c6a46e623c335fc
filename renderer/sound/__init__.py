"""Sounds, their voices and the mixer.

A voice has two sides. What the game can ask of it follows the game's clock (`voice.py`, `soundboard.py`), and so is the
same in every run. What is heard follows the sound device, in that device's thread (`mixer.py`, `speaker.py`), and
exists only in a window.
"""
