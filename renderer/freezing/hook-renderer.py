"""The modules and files that PyInstaller cannot find by following imports."""

import ast
from types import CodeType
from typing import Any

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from renderer.base.bundled import ASSETS, PACKAGE, SHADERS
from renderer.play.flow.libraries import SCIPY_MODULES

_STUB = PACKAGE / "__init__.pyi"  # the package reads this to import its names lazily


def hook(hook_api: Any) -> None:
    """PyInstaller calls this. The bundled art and SciPy are large, so they go in only if the game uses them."""
    stub = ast.parse(_STUB.read_text(encoding="utf-8"))
    modules = {node.module for node in stub.body if isinstance(node, ast.ImportFrom) and node.module}
    hook_api.add_imports(*(f"renderer.{name}" for name in ("play", "sectors", *modules)))
    hook_api.add_imports(*collect_submodules("glcontext"))
    hook_api.add_imports("_cffi_backend")  # miniaudio imports it from C

    files = [(str(_STUB), "renderer"), (str(SHADERS), "renderer/shaders")]
    files += collect_data_files("font_source_sans_pro", includes=["**/SourceSansPro-Regular.ttf"])
    users = hook_api.module_graph.get_code_using("renderer")
    names = {each for name, code in users.items() if name.partition(".")[0] != "renderer" for each in _names_in(code)}
    if names & {"Flow", "Scene"}:
        hook_api.add_imports(*SCIPY_MODULES)
    if "ASSETS" in names:
        files += [(str(each), f"renderer/assets/{each.name}") for each in ASSETS.glob("*/") if each.name != "source"]
    hook_api.add_datas(files)


def _names_in(code: object) -> set[str]:
    return set(code.co_names).union(*map(_names_in, code.co_consts)) if isinstance(code, CodeType) else set()
