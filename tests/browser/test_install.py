"""Each way to install and start the app serves it, with the students' page."""

import os
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from harness.server import LAUNCHER, serving
from tests.browser.rooms import joined, shows, tap
from tests.support import ROOT, require


def installed(source, folder):
    """Install the package apart from the checkout, and return a server that runs it from another folder."""
    site = folder / "site"
    options = ["--quiet", "--no-deps", "--python", sys.executable, "--target", site]
    subprocess.run([require("uv"), "pip", "install", *options, source], check=True)
    command = [site / "bin" / "recsys-lab", "--no-browser", "--port"]
    return serving(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(site)})


def assert_a_student_can_join(visit, url):
    lecturer = visit("room", at=url)
    tap(lecturer, "Open a room")
    shows(joined(visit, lecturer, at=url), "student 1")


def test_the_launcher_serves_the_students_page(visit):
    with serving(LAUNCHER) as (url, _):  # all other tests in this folder use `streamlit run`
        assert_a_student_can_join(visit, url)


def test_an_install_from_a_git_url_serves_the_students_page(visit, tmp_path):
    with installed(f"git+{ROOT.as_uri()}", tmp_path) as (url, _):
        assert_a_student_can_join(visit, url)


def test_the_students_page_is_served_under_a_base_path(visit):
    environment = os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": "course/lab"}
    with serving(env=environment, base_path="/course/lab") as (url, _):
        assert_a_student_can_join(visit, url)


def test_the_wheel_serves_the_app(visit, tmp_path):
    subprocess.run([require("uv"), "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist() if "dist-info" not in name} == {
        "recsys_core"
    }
    with installed(wheel, tmp_path) as (url, _):
        assert_a_student_can_join(visit, url)
        me = visit("ndcg", at=url)
        expect(me.figure("NDCG")).to_have_text("0.9522")
        expect(me.page.get_by_test_id("stSidebarNav")).to_have_count(0)  # so the wheel's config.toml was read
        me.go("Training")
        me.press("Step")
        expect(me.text("after epoch 1 is")).to_be_visible()
    compiled = tmp_path.glob("site/recsys_core/recommenders/xclimf/__pycache__/original.*.nbi")
    assert list(compiled)  # so it was the wheel's code that ran
