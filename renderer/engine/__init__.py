"""Records a frame's calls and runs them. It knows no feature: `call.py` is all that it asks of one."""
