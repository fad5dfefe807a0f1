"""The keys and labels of the built-in models."""

import subprocess
import sys

import pytest

from recsys_core.recommenders import registry
from tests.support import ROOT


def test_the_keys_that_stored_links_hold_are_all_known():
    stored = "popularity random ease item-knn bias factorization rating-knn xclimf-original xclimf-repaired"
    assert set(stored.split()) <= set(registry.KEYS)


def test_no_two_models_share_a_label():
    assert len(set(registry.LABELS.values())) == len(registry.KEYS)


@pytest.mark.parametrize("ask", [registry.label, registry.spec])
def test_an_unknown_key_raises_and_lists_the_keys(ask):
    with pytest.raises(KeyError, match=r"'EASE'.*item-knn"):
        ask("EASE")


def test_labels_need_neither_numba_nor_scipy():
    code = (
        "import sys; from recsys_core.recommenders import registry; registry.label('xclimf-repaired');"
        "sys.exit('numba' in sys.modules or 'scipy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
