"""Finds the packages. `pyproject.toml` cannot, since `grammars/` stands outside `server/`."""

from setuptools import find_packages, setup

setup(packages=[*find_packages("server"), "thoughtlint.grammars", "thoughtlint.grammars.schemas"])
