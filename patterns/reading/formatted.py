"""The text of Word, PDF and HTML files, with a blank line after each paragraph."""

import io
import zipfile

from patterns.reading.archives import check_expansion
from patterns.reading.text import NoTextError, decode
from patterns.runtime.errors import import_extra

# Text runs outside deleted passages, and outside the second copy that Word keeps of each text box.
WORD_PARAGRAPHS = "//w:p[not(ancestor::*[local-name()='Fallback'])]"
WORD_RUNS = "./w:r | ./*[not(self::w:r or self::w:del or self::w:moveFrom)]//w:r"


def word_text(data: bytes, name: str) -> str:
    docx = import_extra("docx", "documents", f"Reading {name}")
    check_expansion(data, name)
    try:
        document = docx.Document(io.BytesIO(data)).element
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise NoTextError(name, "it is damaged or locked", "Save it again from Word.") from error
    paragraphs = ("".join(run.text for run in p.xpath(WORD_RUNS)) for p in document.xpath(WORD_PARAGRAPHS))
    return "\n\n".join(filter(str.strip, paragraphs))


def pdf_text(data: bytes, name: str) -> str:
    pdfium = import_extra("pypdfium2", "documents", f"Reading {name}")
    try:
        with pdfium.PdfDocument(data) as document:
            text = "\n".join(page.get_textpage().get_text_bounded() for page in document)
    except pdfium.PdfiumError as error:
        raise NoTextError(name, "it is damaged or locked", "Save an unlocked copy.") from error
    if not text.strip():
        raise NoTextError(name, "it has only images", "Run OCR on it first.")
    # PDFium marks the hyphen of a word that is broken over two lines.
    return text.replace("\r\n", "\n").replace("\x02", "").replace("\ufffe", "")


def html_text(data: bytes, name: str) -> str:
    html = import_extra("html_text", "documents", f"Reading {name}")
    tree = html.parse_html(decode(data, name))
    for menu in tree.xpath("//nav"):
        menu.drop_tree()
    blocks = (html.NEWLINE_TAGS | html.DOUBLE_NEWLINE_TAGS | {"td", "th", "section"}) - {"br"}
    return html.etree_to_text(html.cleaner.clean_html(tree), newline_tags={"br"}, double_newline_tags=blocks)
