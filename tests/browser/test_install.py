"""The wheel, installed apart from the checkout, serves the lessons and trains from another folder."""

import os
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from harness.server import serving
from tests.support import ROOT, require


def test_the_wheel_serves_the_app(visit, tmp_path):
    uv, site = require("uv"), tmp_path / "site"
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist() if "dist-info" not in name} == {
        "recsys_core"
    }
    subprocess.run(
        [uv, "pip", "install", "--quiet", "--no-deps", "--python", sys.executable, "--target", site, wheel], check=True
    )
    command, environment = (
        [site / "bin" / "recsys-lab", "--no-browser", "--port"],
        os.environ | {"PYTHONPATH": str(site)},
    )
    with serving(command, cwd=tmp_path, env=environment) as (url, _):
        me = visit("ndcg", at=url)
        expect(me.figure("NDCG")).to_have_text("0.9522")
        expect(me.page.get_by_test_id("stSidebarNav")).to_have_count(0)  # so the wheel's config.toml was read
        me.go("Training")
        me.press("Step")
        expect(me.text("after epoch 1 is")).to_be_visible()
    compiled = site.glob("recsys_core/recommenders/xclimf/__pycache__/original.*.nbi")
    assert list(compiled)  # so it was the wheel's code that ran
