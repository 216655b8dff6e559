import io
import zipfile

import pytest

from memory import documents
from memory.documents import Reason, UnreadableError, text_of
from tests.standins.files import pdf, word


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content)
        try:
            return text_of(tmp_path / name)
        except UnreadableError as error:
            return error.reason

    return read


def test_a_pdf_has_a_line_for_each_paragraph(read):
    wrapped = "The tenant shall give the landlord two months of notice in"
    lease = pdf("Lease", wrapped, "writing.", "Rent: 950")
    assert read("Lease.PDF", lease) == f"Lease\n{wrapped} writing.\nRent: 950"
    narrow = pdf("The excess for water claims is", "350 pounds per claim.")
    assert read("policy.pdf", narrow) == "The excess for water claims is 350 pounds per claim."


def test_a_word_file_is_read_with_its_tables(read):
    content = word("Café menu", "", "Soup\tof the day", row=("Tea", "2.50"))
    assert read("menu.docx", content) == "Café menu\nSoup of the day\nTea | 2.50"


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_keeps_its_line_numbers_however_it_was_saved(read, codec):
    assert read("a.txt", "Café\r\n\r\nmenu".encode(codec)) == "Café\n\nmenu"


def test_only_a_lock_that_needs_a_password_is_an_obstacle(read):
    assert read("a.pdf", pdf("Balance: 12", password="")) == "Balance: 12"
    assert read("a.pdf", pdf("Balance: 12", password="secret")) is Reason.ENCRYPTED
    locked = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")
    assert read("a.docx", locked) is Reason.ENCRYPTED


def test_what_is_damaged_or_blank_is_named_so(read):
    assert read("a.pdf", pdf("Lease")[:200]) is Reason.CORRUPT
    assert read("a.docx", b"not a zip") is Reason.CORRUPT
    assert read("a.txt", b"\x7fELF\x02\0\0\0\x01" * 9) is Reason.CORRUPT
    assert read("scan.pdf", pdf()) is Reason.NO_TEXT


def test_a_zip_bomb_is_not_unpacked(read):
    with zipfile.ZipFile(
        bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as zipped:
        zipped.writestr("word/document.xml", bytes(documents.MAX_BYTES + 1))
    assert read("bomb.docx", bomb.getvalue()) is Reason.TOO_LARGE


def test_a_parser_that_overruns_is_ended(read, monkeypatch):
    monkeypatch.setattr(documents, "MAX_SECONDS", 0)
    assert read("slow.pdf", pdf("Lease")) is Reason.TOO_SLOW
