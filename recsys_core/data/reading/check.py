"""One check of the result, whatever the layout. What nobody could have meant is a misreading, and is refused."""

import re

from recsys_core.data.reading.headings import key
from recsys_core.data.reading.layouts.base import Entries, Reading
from recsys_core.data.scale import are_counts, strays
from recsys_core.messages import InputError, shown

_FACTS = re.compile(
    r"(release|start|end)?year(published)?|runtime\w*|(num|number)of\w+|(vote|rating|read|review)s?_?count|"
    r"(num)?votes|(imdb|average|avg|mean)(rating|score)|voteaverage|price|budget|revenue|popularity|episodes|members"
)


def check(reading: Reading, found: Entries) -> None:
    options, is_matrix = reading.options, reading.layout.endswith("in-rows")
    fix = f"Head its columns user, item and {reading.noun}, or set layout."
    used = [
        each.heading for each in (reading.free if is_matrix else reading.roles.values()) if each not in reading.ignored
    ]
    facts = [name for name in used[:50] if _FACTS.fullmatch(key(name))]
    if len(facts) >= min(2, len(used) / 3) > 0 and not (options.layout or reading.is_chosen):
        raise InputError(f"It seems to describe things, as {shown(facts[0])} does, and not who rated them. {fix}")
    for name, count in reading.namesakes.most_common(1) * (not options.layout):
        if count > 50:
            raise InputError(f"As a matrix, it has {count + 1:,} rows or columns called {shown(name)}. {fix}")
    if reading.noun == "rating" and (is_matrix or reading.is_guess) and not options.scale:
        values = found.value[~strays(found.value)]
        if (top := abs(values).max(initial=0)) > 100 and (is_matrix or not are_counts(values)):
            seems = f"Its ratings would run to {top:,.12g}, so they seem to be ids or other numbers"
            raise InputError(f"{seems}. Set layout or rating to say what the columns are. Or set scale if it is right.")
