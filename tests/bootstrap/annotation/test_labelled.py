import pytest

from bootstrap.annotation.labelled import read_labelled
from patterns.runtime.errors import LexbootError


@pytest.mark.parametrize(
    "content",
    [
        "text,label\nAwful café.,subjective\nIt rained.,objective\n",
        "My labels\r\n\r\nLabel;Sentence\r\n SUBJ ;Awful café.\r\n;\r\nobj;It rained.\r\n;Not done yet.\r\n",
        "id\tsentence\tlabel\n1\tAwful café.\t1\n2\tIt rained.\t0\n3\tHm.\tunknown\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_tables_as_people_save_them(tmp_path, content, encoding):
    (path := tmp_path / "labels.csv").write_bytes(content.encode(encoding))
    found = [(item.document.text, item.sentences[0].label) for item in read_labelled(path)]
    assert found == [("Awful café.", "subjective"), ("It rained.", "objective")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,label\nFine.,objective\nGood.,positive\n", "row 3: 'positive' is not a label"),
        ("text,label\nFine.,\n", "no sentence has a label"),
        ("text,verdict\nFine.,objective\n", "no header row names text and label"),
    ],
)
def test_faulty_tables_are_explained(tmp_path, content, message):
    (path := tmp_path / "labels.csv").write_text(content)
    with pytest.raises(LexbootError, match=message):
        read_labelled(path)
