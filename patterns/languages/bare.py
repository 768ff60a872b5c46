"""Languages with no record. Learning words and measuring need only their trees."""

from patterns.languages.record import Language, spacy_package

# The name, and the licence and checksum of spaCy's model.
MODELS = {
    "ca": ("Catalan", "GPL 3.0", "4a28d4e7fa766b642e6d09ba33c7ba422e3b565aa0f5e3fff62b25a22a6f1d0e"),
    "da": ("Danish", "CC BY-SA 4.0", "0b3bf4552567df6336f000f72794e5ade5431ac79932a81cde13301e2564c5df"),
    "el": ("Greek", "CC BY-NC-SA 3.0", "d6824e2fa3f880f4277a032d2864022523de888d1f9bf95c27c9f8a87e0a90ea"),
    "fi": ("Finnish", "CC BY-SA 4.0", "800e82ff50de47c277de6b371b34bbbc051abe3d763a0cd7cdda585f869d48d8"),
    "hr": ("Croatian", "CC BY-SA 4.0", "bf00d120d886a17bc922446bfe9aa26df70537c7d5c5b68270e32743102b0962"),
    "ja": ("Japanese", "CC BY-SA 4.0", "fdf8232b7991d367446799277bac44a3f808228ec9087e81196c78b975f1ac90"),
    "ko": ("Korean", "CC BY-SA 4.0", "5cf4795b75fb4103dcf1e050ebd9364da05a8cdcc77729322bc69fa6a6d30248"),
    "lt": ("Lithuanian", "CC BY-SA 4.0", "a921cb0fb214dd4b8639fd3c555f4b5482d607c83c0ced1a22f237d6567d6585"),
    "mk": ("Macedonian", "CC BY-SA 4.0", "6920d0702d676b96965d6a4f813ed788b34cdb91fdc13ad97c87d716b7454842"),
    "nb": ("Norwegian", "MIT", "7fd8bb1e0de8edaa79de0dd51cae52d70b94180e484964eba0cfb27344c09bad"),
    "pl": ("Polish", "GPL 3.0", "09650ff6a671cf0bd5fd3bf3b60ea542a423967a7734576edbcb536af4347d3e"),
    "ro": ("Romanian", "CC BY-SA 4.0", "01334d06d22353da96ea1b4cdb3f529273e08b7efc5838400b9234a625238f35"),
    "sl": ("Slovenian", "CC BY-SA 4.0", "8a065e1dc1f98d2e15071fb58099cff19838f20b9d87f202c8ab9c70265ab86e"),
    "sv": ("Swedish", "CC BY-SA 4.0", "e22f2b0f72d09c9a4c0c649181b868e45c1921ff0a6547a52ca904d38e2cb921"),
    "zh": ("Chinese", "MIT", "1e1cc99fc58253da68d28392f4ace6ab09cc94db648eef3f6905b17e29ac8017"),
}
WITHOUT_SPACES = ("zh", "ja", "th", "lo", "km", "my", "lzh", "yue")


def bare_language(code: str) -> Language:
    code = "nb" if code == "no" else code
    name, licence, checksum = MODELS.get(code, (f"the language {code!r}", "", ""))
    model = f"{code}_core_{'web' if code == 'zh' else 'news'}_md"
    return Language(
        code=code,
        name=name,
        spacy_model=spacy_package(model, licence, checksum) if checksum else None,
        has_spaces=code not in WITHOUT_SPACES,
        elides=code == "ca",
    )
