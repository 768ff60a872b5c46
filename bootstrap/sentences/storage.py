"""A classifier's files in a run's folder."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from bootstrap.encoder import Encoder
from bootstrap.lexicon import Clue, ClueWord
from bootstrap.lexicon.matching import ClueMatcher
from bootstrap.model_files import read_model
from bootstrap.sentences.classifier import Classifier
from bootstrap.sentences.graded import Correction, Graded, Lexicon
from bootstrap.sentences.published import Patterns, Round
from patterns.parsers import Parser
from patterns.storage import DamagedFileError, save_arrays

FORMAT = 1
MODEL_FILE = "classifier.npz"
ROUNDS = ("first", "self_trained")


def save_classifier(classifier: Classifier, folder: Path) -> None:
    graded = classifier.graded
    stored: dict[str, Any] = {
        "format": FORMAT,
        "parser": asdict(classifier.parser),
        "has_encoder": classifier.encoder is not None,
        "clues": [[c.strength, *([w.text, w.pos, w.stemmed] for w in c.words)] for c in classifier.matcher.clues],
        "n_vouched": classifier.n_vouched,
        "pattern_texts": list(classifier.pattern_texts.items()),
        "scale": graded.scale,
    }
    tables: dict[str, Any] = {"lexicon": graded.lexicon, "correction": graded.correction}
    for name in ROUNDS:
        learned = getattr(classifier, name)
        tables[name] = learned.patterns
        stored |= {f"{name}_log_prior": learned.log_prior, f"{name}_log_ratios": learned.log_ratios}
    stored |= {
        f"{name}_{k}": column for name, table in tables.items() if table for k, column in table._asdict().items()
    }
    save_arrays(folder / MODEL_FILE, stored)


def load_classifier(folder: str | Path, gpu: bool = False, with_encoder: bool = True) -> Classifier:
    folder = Path(folder)
    path = folder / MODEL_FILE
    stored = read_model(path, "sentence classifier", FORMAT)

    def table(name: str, kind: Any) -> Any:
        return kind(*(stored[f"{name}_{column}"] for column in kind._fields))

    try:
        clues = [Clue(tuple(ClueWord(*w) for w in words), "subjective", kind) for kind, *words in stored["clues"]]
        correction = table("correction", Correction) if "correction_keys" in stored else None
        first, second = (Round(table(n, Patterns), stored[f"{n}_log_prior"], stored[f"{n}_log_ratios"]) for n in ROUNDS)
        return Classifier(
            ClueMatcher(clues),
            stored["n_vouched"],
            Graded(table("lexicon", Lexicon), second.patterns, stored["scale"], correction),
            first,
            second,
            dict(stored["pattern_texts"]),
            Parser(**stored["parser"]),
            Encoder.load(folder, gpu) if stored["has_encoder"] and with_encoder else None,
        )
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedFileError(f"{path} is damaged ({error}). Run: bootstrap train {folder}") from error
