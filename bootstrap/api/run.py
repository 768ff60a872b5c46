"""A run as a Python user holds it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from bootstrap.runs import run

if TYPE_CHECKING:
    from bootstrap.review.explain import Explanation


class Run(run.Run):
    """It adds what the later stages do with a run."""

    def export(
        self,
        out: str | Path,
        format: str | None = None,
        *,
        unreviewed: bool = False,
        category: str | Sequence[str] = (),
        clues: bool = False,
        force: bool = False,
    ) -> None:
        """Write the seeds and accepted words as a lexicon. The arguments are the options of `bootstrap export`."""
        from bootstrap.output.export import export_lexicon
        from bootstrap.output.targets import Target

        categories = [category] if isinstance(category, str) else category
        export_lexicon(self, Target(Path(out), force), format, unreviewed, categories, clues)

    def explain(self, word: str) -> list["Explanation"]:
        """Why the word was learned or was not, for each category that it is near. Each answer prints as text."""
        from bootstrap.review.explain import explain_word

        return explain_word(self, word)
