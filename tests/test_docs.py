import doctest
import json
import re
import tomllib
from urllib.parse import parse_qs, urlsplit

import pytest

import recsys_core
from pages.kit.lecture import preparing
from pages.topics import TOPICS
from recsys_core import limits
from recsys_core.lecture import file
from recsys_core.reading.options import Options
from tests.driving import opened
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


def test_the_lecture_in_the_manual_opens_with_its_keys():
    text = re.search(r"```markdown\n(.*?)```", (DOCS / "lectures.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    preparation = preparing.prepare(file.read(text), list(TOPICS.values()))
    assert not preparation.problems
    keys = [entry.question.value for entry in preparation.lecture.questions]
    assert keys == [pytest.approx((1 + 2 / 3 + 3 / 5) / 3), 2, 100 * 99 / 2]


@pytest.mark.exhaustive
def test_the_links_in_the_manual_open_with_no_warning():
    urls = re.findall(r"^/\S+", (DOCS / "links.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert urls
    for url in map(urlsplit, urls):
        if "..." not in url.query:
            app = opened(url.path[1:], parse_qs(url.query))
            assert not app.warning and not app.error, url


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS.glob("*.md")):
        for target in re.findall(r"\]\((?!http|#|/)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_page_of_limits_states_each_number():
    text = (DOCS / "limits.md").read_text(encoding="utf-8")
    for name, value in vars(limits).items():
        if name.isupper():
            forms = f"{value:,}", f"{value / 10**6:g} million", f"{value / 2**20:g} MB", f"{value / 10**6:g} MB"
            assert any(re.search(rf"(?<![\d,]){form}(?!,?\d)", text) for form in forms), name
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())["server"]
    assert config["maxUploadSize"] * 2**20 == limits.UPLOAD_BYTES
