"""The rules in docs/architecture.md."""

import ast
import re
import subprocess
import sys
import tomllib
from collections import Counter, defaultdict
from graphlib import CycleError, TopologicalSorter

import pytest
from packaging.requirements import Requirement

from pages.topics import TOPICS
from tests.support import ROOT

FILES = [ROOT / "app.py", *(ROOT / "pages").rglob("*.py"), *(ROOT / "recsys_core").rglob("*.py")]
TREES = {path.relative_to(ROOT).with_suffix("").parts: ast.parse(path.read_bytes()) for path in FILES}


def imports(tree):
    """The modules of ours that it imports anywhere, inside functions too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0)
            for alias in node.names:
                named = tuple(f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split("."))
                forms = named, (*named, "__init__"), named[:-1], (*named[:-1], "__init__")
                yield from [form for form in forms if form in TREES][:1]


def in_order(edges):
    """Raises CycleError if, in any folder, its modules and packages import each other."""
    graph = defaultdict(set)
    for source, target in edges:
        if source != target:
            depth = next(i for i, (a, b) in enumerate(zip(source, target), 1) if a != b)
            graph[source[:depth]].add(target[:depth])
    return list(TopologicalSorter(graph).static_order())


def test_imports_run_one_way():
    order = in_order((module, target) for module, tree in TREES.items() for target in imports(tree))
    assert order.index(("recsys_core",)) < order.index(("pages",))
    assert order.index(("pages", "kit")) < order.index(("pages", "topics"))
    assert order.index(("recsys_core", "evaluation")) < order.index(("recsys_core", "recommenders"))


def test_a_cycle_between_packages_is_found_though_no_two_modules_form_it():
    with pytest.raises(CycleError):
        in_order([(("top", "a", "x"), ("top", "b", "x")), (("top", "b", "y"), ("top", "a", "y"))])


def test_no_private_name_is_used_from_outside():
    found = []
    for module, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) not in ("self", "cls", "super()"):
                found.append((module, node.attr))
            elif isinstance(node, ast.ImportFrom):
                found += [(module, alias.name) for alias in node.names]
    assert [(module, name) for module, name in found if name.startswith("_") and not name.endswith("__")] == []


def test_no_folder_has_more_than_15_modules_and_each_topic_has_its_stub():
    sizes = Counter(module[:-1] for module in TREES)
    assert {module[1] for module in TREES if module[:-1] == ("pages",)} == set(TOPICS) - {"home"}
    assert [folder for folder, size in sizes.items() if size > 15 and folder != ("pages",)] == []


def test_each_pin_is_inside_its_range():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    ranges = [*map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])]
    assert {each.name for each in ranges} == set(pins)
    assert all(pins[each.name] in each.specifier for each in ranges)


def imported_packages(tree):
    """Return the top-level names of all that a module imports, inside functions too."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module)
    return {name.partition(".")[0] for name in names}


def test_the_core_names_nothing_of_the_pages():
    for module, tree in TREES.items():
        if module[0] == "recsys_core":
            assert not imported_packages(tree) & {"streamlit", "plotly", "pages"}, module


def test_the_cores_tests_import_no_page_and_no_test_module_imports_another():
    of_pages = re.compile(r"^from (pages|tests\.(driving|lessons|states|pages))\b", re.MULTILINE)
    tests = ROOT / "tests"
    for path in tests.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        assert not re.search(r"^from tests\S*\.test_", source, re.MULTILINE), path
        if path.is_relative_to(tests / "core") or path == tests / "support.py":
            assert not of_pages.search(source), path


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("code", "absent"),
    [
        (
            "import pkgutil, recsys_core as c;"
            "[__import__(m.name) for m in pkgutil.walk_packages(c.__path__, 'recsys_core.')]",
            "streamlit plotly pages",
        ),
        (
            "from tests.driving import visit;"
            "from pages.topics import TOPICS;"
            "[visit(page) for page in TOPICS if page not in ('train', 'compare')]",
            "numba",
        ),
    ],
    ids=["the core", "the lessons"],
)
def test_what_is_never_imported(code, absent):
    check = f"{code}; import sys; sys.exit(sorted(set({absent.split()}) & set(sys.modules)) or None)"
    run = subprocess.run([sys.executable, "-c", check], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr[-500:]
