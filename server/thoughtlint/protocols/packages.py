"""Finds a protocol's package by the name of its grammar, so that no list of them is kept."""

import os
from functools import cache
from importlib import import_module
from types import ModuleType


@cache
def package_module(grammar_name: str, module: str) -> ModuleType | None:
    """One of the modules that shared code looks for, such as `scan`, `protocol` or `convert`. It may be absent."""
    package = grammar_name.replace("-", "_")
    # Asking the import system would import the package, and most files need none.
    if not os.path.isfile(os.path.join(os.path.dirname(__file__), package, f"{module}.py")):
        return None
    return import_module(f"{__package__}.{package}.{module}")
