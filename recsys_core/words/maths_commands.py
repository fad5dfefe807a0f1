"""The LaTeX that a lecturer's formula may use. KaTeX, MathJax, latex2mathml and pdflatex all understand it.

None of these commands reads a file, defines another command or makes a link.
"""


def _commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


GREEK = _commands(
    """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho varrho
    sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"""
)
SIGNS = _commands(
    """pm mp times div cdot ast star circ bullet cap cup setminus wedge vee land lor neg lnot oplus ominus otimes odot
    le leq ge geq leqslant geqslant ne neq approx sim simeq cong equiv propto ll gg prec succ preceq succeq triangleq
    in notin ni subset supset subseteq supseteq subsetneq mid nmid parallel perp top bot models vdash colon
    to gets mapsto rightarrow leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow longrightarrow longleftarrow
    Longrightarrow Longleftarrow Longleftrightarrow uparrow downarrow nearrow searrow implies iff
    infty partial nabla forall exists emptyset varnothing ell prime angle triangle square dagger checkmark therefore
    because dots ldots cdots vdots ddots bmod % # _"""
)
SPACES = _commands("quad qquad , : ; ! displaystyle textstyle") | {"\\ ", "~"}
# These can have limits above and below them.
OPERATORS = _commands(
    """sum prod int iint oint bigcup bigcap bigvee bigwedge bigoplus bigotimes lim limsup liminf max min sup inf arg
    log ln lg exp sin cos tan sinh cosh tanh arcsin arccos arctan det dim deg gcd ker Pr"""
)
LIMITS = _commands("limits nolimits")
# These can follow \left, \right or a size.
BRACKETS = _commands("{ } | langle rangle lfloor rfloor lceil rceil lvert rvert lVert rVert vert Vert") | set("()[]|/.")
SIZES = _commands("big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr")
CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-*=<>,;:!?@")
SYMBOLS = GREEK | SIGNS | OPERATORS | BRACKETS | CHARACTERS

ACCENTS = _commands("hat widehat bar tilde widetilde vec dot ddot check")
FONTS = _commands("mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak boldsymbol")
WITH_ONE_ARGUMENT = ACCENTS | FONTS | _commands("sqrt overline underline overbrace underbrace boxed")
WITH_TWO_ARGUMENTS = _commands("frac dfrac tfrac binom overset underset")
WITH_WORDS = _commands("text textrm textbf textit texttt")

# Each environment, with the most columns that it has.
ENVIRONMENTS = {"cases": 2, "aligned": 10, "array": 10} | dict.fromkeys(
    ["matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "Vmatrix"], 10
)

_GREEK_NAMES = "alpha beta gamma delta varepsilon eta theta lambda mu pi rho sigma tau varphi omega Delta Sigma"
_GREEK_LETTERS = {letter: "\\" + name for letter, name in zip("αβγδεηθλμπρστφωΔΣ", _GREEK_NAMES.split())}
# What a lecturer may write, and what stands for it in the formula that is shown.
OTHER_SPELLINGS = {
    r"\bm": r"\boldsymbol",
    r"\mbox": r"\text",
    r"\stackrel": r"\overset",
    r"\lt": "<",
    r"\gt": ">",
    r"\lbrace": r"\{",
    r"\rbrace": r"\}",
    "\N{MINUS SIGN}": "-",
    "\N{MULTIPLICATION SIGN}": r"\times",
    "·": r"\cdot",
    "±": r"\pm",
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "≈": r"\approx",
    "∈": r"\in",
    "∞": r"\infty",
    "→": r"\to",
    "…": r"\dots",
    "∑": r"\sum",
} | _GREEK_LETTERS
OTHER_ENVIRONMENTS = dict.fromkeys(["align", "align*", "split", "equation", "equation*"], "aligned")
