"""The rules on plain code and on Streamlit's internals, from docs/architecture.md."""

import ast
from collections import defaultdict

import pytest

from tests.support import ROOT

FILES = [*(ROOT / "pages").rglob("*.py"), *(ROOT / "recsys_core").rglob("*.py")]
TREES = {path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes()) for path in FILES}
NODES = [(name, node) for name, tree in TREES.items() for node in ast.walk(tree)]
CLASSES = [(name, node) for name, node in NODES if isinstance(node, ast.ClassDef)]
MOST_METHODS = 25


def places(is_wrong):
    return [f"{name}:{node.lineno}" for name, node in NODES if is_wrong(node)]


def is_text_or_list(node):
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return is_text or isinstance(node, ast.JoinedStr | ast.List | ast.Tuple)


def is_condition(node):
    if isinstance(node, ast.Call):
        node = node.func
    name = getattr(node, "id", None) or getattr(node, "attr", "")
    is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    is_named_as_one = name in ("bool", "any", "all", "isinstance", "isnan") or name.startswith(("is_", "has_"))
    return isinstance(node, ast.Compare | ast.BoolOp) or is_negation or is_named_as_one


def multiplies_by_a_condition(node):
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)):
        return False
    return any(is_text_or_list(a) and is_condition(b) for a, b in [(node.left, node.right), (node.right, node.left)])


def assigns_several(node):
    return isinstance(node, ast.Assign) and all(isinstance(side, ast.Tuple) for side in (node.targets[0], node.value))


@pytest.mark.parametrize(
    ("rule", "wrong", "right"),
    [
        (multiplies_by_a_condition, "'s' * (n > 1); [x] * bool(y); is_a * f'{x}'", "'-' * width; [0] * len(x)"),
        (assigns_several, "a, b = 1, 2", "a, b = pair; pair = 1, 2"),
    ],
)
def test_the_source_keeps_a_rule_that_can_fail(rule, wrong, right):
    for statement in ast.parse(wrong).body:
        assert any(map(rule, ast.walk(statement)))
    assert not any(map(rule, ast.walk(ast.parse(right))))
    assert places(rule) == []


def test_no_two_classes_have_one_name():
    files = defaultdict(list)
    for name, node in CLASSES:
        files[node.name].append(name)
    assert {name: found for name, found in files.items() if len(found) > 1} == {}


def test_no_class_has_more_than_25_methods_with_those_that_it_inherits_from_ours():
    by_name = {node.name: node for _, node in CLASSES}

    def methods(node):
        own = {each.name for each in node.body if isinstance(each, ast.FunctionDef)}
        bases = [ast.unparse(base).partition("[")[0].rpartition(".")[2] for base in node.bases]
        return own.union(*(methods(by_name[base]) for base in bases if base in by_name))

    assert [node.name for _, node in CLASSES if len(methods(node)) > MOST_METHODS] == []


def test_only_one_module_reaches_inside_streamlit():
    only_types = ("streamlit.delta_generator", "streamlit.elements.lib.mutable_tab_container")
    found = set()
    for name, node in NODES:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("streamlit") and node.module not in only_types:
            found.add(name)
        if isinstance(node, ast.Import) and any(alias.name.startswith("streamlit.") for alias in node.names):
            found.add(name)
    assert found == {"pages/kit/streamlit_internals.py"}


def test_every_part_that_redraws_by_itself_saves_the_readers_work():
    """live.py saves after each redraw. The frame's fragment draws nothing, and the dialog calls `saving` itself."""
    found = {name for name, node in NODES if isinstance(node, ast.Attribute) and node.attr in ("fragment", "dialog")}
    assert found == {"pages/kit/live.py", "pages/kit/frame.py", "pages/kit/share.py"}
