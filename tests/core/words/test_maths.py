"""A formula passes only if every program that draws formulas can draw it."""

import random
from xml.etree import ElementTree

import pytest
from latex2mathml.converter import convert

from recsys_core import words
from recsys_core.messages import InputError
from recsys_core.words import maths
from recsys_core.words import maths_commands as allowed
from recsys_core.worked.export import latex_document
from tests.support import compiles

USUAL = [
    r"\mathrm{AP} = \frac{1}{|R|} \sum_{k=1}^n P@k \cdot \mathrm{rel}_k",
    r"\hat{r}_{ui} = \mu + b_u + \mathbf{p}_u^\top \mathbf{q}_i",
    r"\sqrt{\frac{1}{n} \sum_i \left( p_i - r_i \right)^2}",
    r"g(r) = \begin{cases} 2^r - 1 & \text{if } r \ge 4 \\ 0 & \text{otherwise} \end{cases}",
    r"\begin{align*} a &= b \\[2pt] &= c \end{align*}",
    r"\begin{array}{l|cc} & a & b \\ \hline c & 1 & 2 \end{array}",
    r"\operatorname*{arg\,max}_{i \in I} f'(x_i) \arg\min_x \big\{ \sqrt[3]{x} \big\}",
    r"\sum_{\substack{i < j \\ j \ne 3}} \lVert \bm{x} \rVert_2^2",
    r"α ≤ 5\% \text{ of Zoë's user\_id, 100\%}",
    r"{\hat{x}_i}_j + \bar{\hat{x}}_i^2 + \dots \boldsymbol{\bar{\colon}}",
]
REFUSED = [
    *(r"\input{x}", r"\def\a{b}", r"\href{http://a}{b}", r"\url{a}", r"\includegraphics{a}", r"\write18{ls}"),
    *(r"\csname a\endcsname", r"\newcommand{\a}{b}", r"^^5cinput", r"\text{^^5c}", r"\text{\input{x}}", r"\text{<b>}"),
    *(r"\begin{document}\end{document}", r"\end{document}", r"\begin{cases} a \end{matrix}", r"\begin{cases} a"),
    *("{a", "a}", "a^", "a^b^c", "a_b_c", "a^b'", "a'_b^c", "5%", "#", "a & b", r"a \\ b", "a\\", "`", "東", " "),
    *(r"\frac{a}", r"\left( a", r"a \right)", r"\left a \right)", r"x\limits_a", r"\sqrt[3", r"\$"),
    r"\begin{cases} a & b & c \end{cases}",
    r"\vec{\vec{Z^2}}'",
    r"\begin{array}{p{1cm}} a \end{array}",
    "{" * 50 + "a" + "}" * 50,
    r"\hat" * 200 + " a",
    "a" * (maths.MOST_CHARACTERS + 1),
]


def with_every_command():
    formulas = [f"a {symbol} b_1 {symbol}_2" for symbol in sorted(allowed.SYMBOLS | allowed.SPACES)]
    formulas += [rf"\left{bracket} a \right{bracket} \big{bracket}" for bracket in sorted(allowed.BRACKETS)]
    formulas += [f"{size}( a" for size in sorted(allowed.SIZES)]
    formulas += [command + "{AB}" for command in sorted(allowed.WITH_ONE_ARGUMENT | allowed.WITH_WORDS)]
    formulas += [command + "{a}{b}" for command in sorted(allowed.WITH_TWO_ARGUMENTS)]
    formulas += [rf"\begin{{{name}}} a & b \\ c & d \end{{{name}}}" for name in allowed.ENVIRONMENTS if name != "array"]
    return formulas + [f"a {spelling} {{b}} {{c}}" for spelling in allowed.OTHER_SPELLINGS]


def by_chance(count):
    """Return formulas that pass the check, out of runs of pieces that are drawn at random."""
    pieces = r"""a 2 x ^ _ ' { } { } [ ] * < ( , . & \\ \, ~ \hat \bar \mathbf \mathbb \boldsymbol \frac \sqrt \sum \max
    \limits \left( \right. \big \| \text{a} \text{a\%} \dots \bmod \overset \underbrace \displaystyle \operatorname{f}
    \begin{aligned} \end{aligned} \begin{cases} \end{cases} \begin{array}{cc} \end{array} \hline \boxed \% \colon"""
    dice = random.Random(27)
    formulas = []
    while len(formulas) < count:
        formula = " ".join(dice.choices(pieces.split(), k=dice.randint(2, 9)))
        if not words.problems(f"${formula}$"):
            formulas.append(formula)
    return formulas


def as_mathml(latex, is_block):
    return "".join(ElementTree.fromstring(convert(latex)).itertext())


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (r"x_i^2 + \alpha y", r"x_i^2 + \alpha y"),
        (r"\frac12", r"\frac{1}{2}"),
        (r"x_\max ^ 23", r"x_{\max}^23"),
        ("αx ≤ y", r"\alpha x \le y"),
        (r"\text{a\_b}", r"\text{a}\_\text{b}"),
        (r"\begin{matrix} a \\ [b] \end{matrix}", r"\begin{matrix} a \\ {}[b] \end{matrix}"),
    ],
)
def test_a_formula_is_written_again_with_the_same_meaning(typed, written):
    assert maths.checked(typed) == written


@pytest.mark.parametrize("formula", REFUSED, ids=lambda formula: formula[:30])
def test_a_formula_that_is_unsafe_or_not_well_formed_shows_as_code(formula):
    with pytest.raises(InputError):
        maths.checked(formula)
    html = words.to_html(rf"\({formula} \)", as_mathml)
    assert [child.tag for child in ElementTree.fromstring(html)] == ["code"]


def test_every_allowed_command_becomes_mathml():
    for formula in USUAL + with_every_command():
        assert words.problems(rf"\({formula}\)") == []
        assert "\\" not in words.to_html(rf"\({formula}\)", as_mathml), formula


@pytest.mark.parametrize("count", [200, pytest.param(3_000, marks=pytest.mark.exhaustive)])
def test_whatever_passes_compiles(tmp_path, count):
    formulas = USUAL + with_every_command() + by_chance(count)
    blocks = [words.to_latex(rf"\({formula}\) \[{formula}\]") for formula in formulas]
    assert compiles(latex_document(blocks, words.LATEX_PACKAGES), tmp_path, may_overflow=True)
