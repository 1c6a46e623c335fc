"""`renderer lab`: the workbench for liquid shaders."""
