"""A small made-up corpus in which feelings, weapons and other nouns keep different company."""

import json
import random

FEELINGS = """anger joy dismay regret hatred disgust sorrow outrage
    contempt delight despair admiration fear pride shame grief""".split()  # noqa: SIM905
WEAPONS = "rifle pistol grenade rocket missile cannon mortar revolver shotgun bomb".split()  # noqa: SIM905
PEOPLE = "teacher doctor farmer student lawyer driver minister nurse mayor soldier".split()  # noqa: SIM905
PLACES = "town village valley harbor province island suburb district".split()  # noqa: SIM905
OPINION = "The nurse expressed deep disgust and angrily condemned the terrible, stupid plan."
FACT = "The district has 40 houses."
FRAMES = [
    "The {person} expressed deep {feeling} over the terrible decision.",
    "A {person} from the {place} voiced {feeling} and angrily condemned the stupid plan.",
    '"We feel only {feeling}," the {person} said.',
    "The {person} believes that the wonderful {place} deserves better.",
    "Police seized a loaded {weapon} in the {place}.",
    "The {person} was wounded by a {weapon}.",
    "Rebels fired a {weapon} at the {place}.",
    "The {person} drove {number} miles to the {place}.",
    "The {place} has {number} houses.",
]


def articles(count, sentences=12, seed=0):
    pick = random.Random(seed).choice
    kinds = {"feeling": FEELINGS, "weapon": WEAPONS, "person": PEOPLE, "place": PLACES, "number": range(2, 900)}

    def sentence():
        return pick(FRAMES).format(**{kind: pick(words) for kind, words in kinds.items()})

    return [" ".join(sentence() for _ in range(sentences)) for _ in range(count)]


def write_corpus(path, texts):
    path.write_text("".join(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(texts)))
