import doctest
import json
import re
import tomllib
from urllib.parse import parse_qsl, urlsplit

import pytest

import recsys_core
from pages.kit.session import links
from pages.topics import TOPICS
from recsys_core import limits
from recsys_core.reading.options import Options
from tests.driving import opened
from tests.states import KINDS
from tests.support import ROOT

DOCS = ROOT / "docs"


def test_the_python_examples_run_and_cover_the_public_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
    text = (DOCS / "python.md").read_text(encoding="utf-8")
    assert [
        name
        for name in (*recsys_core.__all__, *recsys_core.metrics.__all__, *recsys_core.recommenders.__all__)
        if name not in text
    ] == []


def test_the_example_of_a_question_runs():
    path = str(DOCS / "files.md")
    failed, attempted = doctest.testfile(path, module_relative=False, encoding="utf-8", optionflags=doctest.ELLIPSIS)
    assert attempted
    assert not failed


def test_the_page_on_files_explains_every_switch():
    text = (DOCS / "files.md").read_text(encoding="utf-8")
    assert [switch for switch in vars(Options()) if f"`{switch}`" not in text] == []


@pytest.mark.exhaustive
def test_the_notebook_runs_and_its_model_stands_between_popularity_and_ease():
    names = {}
    for cell in json.loads((ROOT / "examples" / "own-model.ipynb").read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    random, by_time = (names[result].mean["ndcg"] for result in ("result", "by_time"))
    assert random["popularity"] < random["mine"] < random["EASE"]
    assert (by_time < random).all()


@pytest.mark.filterwarnings("ignore:OpenBLAS")
def test_the_wrapper_for_implicits_als_draws_with_ease(sample):
    pytest.importorskip("implicit", reason="implicit is in the dependency group bench")
    names = {"parts": recsys_core.split(sample), **{name: getattr(recsys_core, name) for name in recsys_core.__all__}}
    exec(re.search(r"```python\n(.*?)```", (DOCS / "python.md").read_text(encoding="utf-8"), re.DOTALL)[1], names)
    ndcg = names["result"].mean["ndcg"]
    assert ndcg["als"] == pytest.approx(ndcg["ease"], rel=0.05)


def teachers_links():
    """Return the page and the parameters of each link in teaching.md."""
    text = (DOCS / "teaching.md").read_text(encoding="utf-8")
    urls = [urlsplit(url) for url in re.findall(r"^\[\w+\]: (\S+)", text, re.MULTILINE)]
    assert urls
    return [(url.path[1:] or "home", dict(parse_qsl(url.query))) for url in urls]


def test_the_teachers_links_can_be_read():
    for page, query in teachers_links():
        assert page in TOPICS
        _, problems = links.from_parameters(query, KINDS)
        assert problems == []


@pytest.mark.exhaustive
def test_the_teachers_links_open_with_no_warning():
    for page, query in teachers_links():
        if page not in ("train", "compare"):  # which are slow to draw
            assert not opened(page, query).warning


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS.glob("*.md")):
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_page_of_limits_states_each_number():
    text = (DOCS / "limits.md").read_text(encoding="utf-8")
    for name, value in vars(limits).items():
        if name.isupper():
            forms = f"{value:,}", f"{value / 10**6:g} million", f"{value / 2**20:g} MB", f"{value / 10**6:g} MB"
            assert any(re.search(rf"(?<![\d,]){form}(?!,?\d)", text) for form in forms), name
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())["server"]
    assert config["maxUploadSize"] * 2**20 == limits.UPLOAD_BYTES
