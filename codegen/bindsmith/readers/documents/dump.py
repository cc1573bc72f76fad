"""Plain data as YAML or JSON text."""

import json
from typing import Any

import yaml

from bindsmith.readers.documents.shapes import Block, Hex

_WIDEST_ONE_LINER = 72


def dump_json(data: object) -> str:
    return json.dumps(data, indent=1, ensure_ascii=False) + "\n"


def dump_yaml(data: dict[str, Any]) -> str:
    """Write YAML with a blank line before each section, and short mappings on one line."""
    text = ""
    for key, value in data.items():
        gap = "\n" if isinstance(value, dict) else ""
        node = _node({key: value}, 0)
        text += gap + yaml.serialize(
            node, Dumper=yaml.CSafeDumper, allow_unicode=True, width=1 << 20
        )
    return text


def _node(data: object, depth: int, in_list: bool = False) -> yaml.Node:
    if isinstance(data, dict):
        pairs = [(_node(k, 0), _node(v, depth + 1)) for k, v in data.items()]
        flow = depth > 1 and not in_list and _is_short(data.values(), data)
        return yaml.MappingNode("tag:yaml.org,2002:map", pairs, flow_style=flow)
    if isinstance(data, list):
        values = [_node(value, depth + 1, in_list=True) for value in data]
        return yaml.SequenceNode(
            "tag:yaml.org,2002:seq", values, flow_style=_is_short(data, data)
        )
    if isinstance(data, Hex):
        return yaml.ScalarNode("tag:yaml.org,2002:int", f"{data:#x}")
    if isinstance(data, Block):
        return yaml.ScalarNode("tag:yaml.org,2002:str", str(data), style="|")
    if isinstance(data, str) and not data.isprintable():
        return yaml.ScalarNode("tag:yaml.org,2002:str", data, style='"')
    node: yaml.Node = _SCALARS.represent_data(data)
    _SCALARS.represented_objects.clear()
    return node


def _is_short(values: Any, whole: object) -> bool:
    flat = not any(isinstance(value, dict | list | Block) for value in values)
    return flat and len(str(whole)) <= _WIDEST_ONE_LINER + 4 * len(values)


_SCALARS = yaml.representer.SafeRepresenter()
