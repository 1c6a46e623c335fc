"""The modules and files that PyInstaller cannot find by following imports."""

import ast
from types import CodeType
from typing import Any

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from renderer.base.bundled import ASSETS, PACKAGE, SHADERS

_STUB = PACKAGE / "__init__.pyi"  # the package reads this to import its names lazily


def hook(hook_api: Any) -> None:
    """PyInstaller calls this. The bundled art goes in only if the game names `ASSETS`."""
    stub = ast.parse(_STUB.read_text(encoding="utf-8"))
    modules = {node.module for node in stub.body if isinstance(node, ast.ImportFrom) and node.module}
    hook_api.add_imports(*(f"renderer.{name}" for name in ("play", "sectors", *modules)))
    hook_api.add_imports(*collect_submodules("glcontext"))

    files = [(str(_STUB), "renderer"), (str(SHADERS), "renderer/shaders")]
    files += collect_data_files("font_source_sans_pro", includes=["**/SourceSansPro-Regular.ttf"])
    users = hook_api.module_graph.get_code_using("renderer")
    if any(_names_assets(code) for name, code in users.items() if name.partition(".")[0] != "renderer"):
        files += [(str(each), f"renderer/assets/{each.name}") for each in ASSETS.glob("*/") if each.name != "source"]
    hook_api.add_datas(files)


def _names_assets(code: object) -> bool:
    return isinstance(code, CodeType) and ("ASSETS" in code.co_names or any(map(_names_assets, code.co_consts)))
