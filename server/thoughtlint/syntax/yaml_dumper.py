"""YAML as a person would write it: no aliases, and lists indented under their keys."""

import yaml


class PlainDumper(yaml.SafeDumper):
    flush_lists = False

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless and self.flush_lists)

    def ignore_aliases(self, data: object) -> bool:
        return True
