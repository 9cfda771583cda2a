"""One JSON Schema, cut down to what each server accepts. Loom validates the reply in full afterwards."""

from collections.abc import Callable, Iterator
from typing import Any

Schema = dict[str, Any]

_ANNOTATIONS = ("title", "default", "examples", "discriminator", "uniqueItems")
_LENGTHS = ("minLength", "maxLength")
_NUMBER_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
# llama.cpp accepts this, and answers 500 to 2000.
_LONGEST_REPETITION = 1500


def openai_schema(schema: Schema) -> Schema:
    return _rewrite(schema, lambda node: _without(_tuple_as_list(node), *_LENGTHS))


def anthropic_schema(schema: Schema) -> Schema:
    def adapt(node: Schema) -> Schema:
        node = _without(_tuple_as_list(node), "maxItems", "pattern", *_LENGTHS, *_NUMBER_BOUNDS)
        return _without(node, "minItems") if node.get("minItems", 0) > 1 else node

    return _rewrite(schema, adapt)


def compatible_schema(schema: Schema) -> Schema:
    """Keeps all that llama.cpp can enforce: a small model needs every bound that it can get."""

    def adapt(node: Schema) -> Schema:
        refused = [name for name in (*_LENGTHS, "maxItems") if node.get(name, 0) > _LONGEST_REPETITION]
        pattern = node.get("pattern", "")
        if not (pattern.startswith("^") and pattern.endswith("$")) or "\\" in pattern or "(?" in pattern:
            refused.append("pattern")
        if "prefixItems" in node or node.get("items") is False:
            refused.append("items")
        return _without(node, *refused)

    return _rewrite(schema, adapt)


def can_be_strict(schema: Schema) -> bool:
    """Strict modes cannot express an object with free keys."""
    is_free = schema.get("type") == "object" and "properties" not in schema
    return not is_free and all(can_be_strict(child) for child in _children(schema))


def _rewrite(node: Schema, adapt: Callable[[Schema], Schema]) -> Schema:
    if "$ref" in node:
        return {"$ref": node["$ref"]}
    node = _without(node, *_ANNOTATIONS)
    if "oneOf" in node:
        node["anyOf"] = node.pop("oneOf")
    if "properties" in node:
        node |= {"required": list(node["properties"]), "additionalProperties": False}
    node = adapt(node)
    for name, value in node.items():
        if name in ("properties", "$defs"):
            node[name] = {key: _rewrite(child, adapt) for key, child in value.items()}
        elif name in ("anyOf", "allOf", "prefixItems"):
            node[name] = [_rewrite(child, adapt) for child in value]
        elif name in ("items", "additionalProperties") and isinstance(value, dict):
            node[name] = _rewrite(value, adapt)
    return node


def _children(node: Schema) -> Iterator[Schema]:
    for name in ("properties", "$defs"):
        yield from node.get(name, {}).values()
    for name in ("anyOf", "oneOf", "allOf", "prefixItems"):
        yield from node.get(name, ())
    if isinstance(node.get("items"), dict):
        yield node["items"]


def _tuple_as_list(node: Schema) -> Schema:
    if "prefixItems" not in node:
        return node
    positions = node["prefixItems"]
    kinds = [kind for index, kind in enumerate(positions) if kind not in positions[:index]]
    return _without(node, "prefixItems") | {"items": kinds[0] if len(kinds) == 1 else {"anyOf": kinds}}


def _without(node: Schema, *names: str) -> Schema:
    return {name: value for name, value in node.items() if name not in names}
