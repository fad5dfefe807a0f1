"""A long text that is worked on piece by piece, so that it is never in memory all at once.

Python stores a string with up to four bytes for each character, and a single emoji makes it do so for the whole string.
Every change to a string makes a copy, too. So the text of a large file could take ten times the room of its bytes.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class TextStream:
    """A text, given by a function that yields it in blocks. Each use of the text starts again at the first block."""

    blocks: Callable[[], Iterator[str]]

    def pieces(self, find_end: Callable[[str], int] = lambda block: block.rfind("\n") + 1) -> Iterator[str]:
        """Yield the text in pieces of whole lines.

        To cut it at other places, give `find_end`. It returns the last such place in a block, or 0 if there is none.
        """
        waiting: list[str] = []
        for block in self.blocks():
            if end := find_end(block):
                yield "".join([*waiting, block[:end]])
                waiting = []
            waiting.append(block[end:])
        if rest := "".join(waiting):
            yield rest

    def lines(self) -> Iterator[str]:
        """Yield each line, with its line end."""
        for piece in self.pieces():
            for line in piece.removesuffix("\n").split("\n"):
                yield line + "\n"

    def whole(self) -> str:
        return "".join(self.blocks())

    def start(self, length: int) -> str:
        """Return the first characters, at most so many."""
        start = ""
        for block in self.blocks():
            start += block[: length - len(start)]
            if len(start) == length:
                break
        return start

    def edited(self, edit: Callable[[str], str]) -> "TextStream":
        """Return the text with a change made to each piece of whole lines."""
        return TextStream(lambda: map(edit, self.pieces()))

    def without_start(self, length: int) -> "TextStream":
        """Return the text without so many characters of its first line."""

        def blocks() -> Iterator[str]:
            pieces = self.pieces()
            yield next(pieces)[length:]
            yield from pieces

        return TextStream(blocks)

    def without_end(self, characters: str, new_end: str = "") -> "TextStream":
        """Return what `text.rstrip(characters) + new_end` would be for a string."""

        def blocks() -> Iterator[str]:
            possible_end: list[str] = []
            for block in self.blocks():
                kept = block.rstrip(characters)
                if kept:
                    yield from possible_end
                    yield kept
                    possible_end = []
                if len(kept) < len(block):
                    possible_end.append(block[len(kept) :])
            yield new_end

        return TextStream(blocks)
