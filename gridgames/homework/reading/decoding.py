"""Bytes as text, however they were saved."""

import codecs
import re

from gridgames.homework.finding import Rule, Unreadable

_PASTE = "Hand in what the program printed, as plain text."
_NOT_TEXT = {
    rb"%PDF-": f"This is a PDF. {_PASTE}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|RIFF.{4}WEBP|II\*\0|MM\0\*": (
        f"This is a picture. {_PASTE}"
    ),
    rb".{4}ftyp": f"This is a picture or a video. {_PASTE}",
    rb"\{\\rtf": f"This is rich text (RTF), as TextEdit and WordPad save it. {_PASTE}",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": f"This is a Word or other office document. {_PASTE}",
    rb"\x7fELF|MZ\x90\0|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe": (
        f"This is a compiled program. Run it. {_PASTE}"
    ),
    rb"\x1f\x8b|Rar!|7z\xbc\xaf|\xfd7zXZ|.{257}ustar": (
        "This is an archive, but not a zip. Unpack it first."
    ),
}
# UTF-32 comes first, as its little-endian mark begins with UTF-16's.
_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
_CONTROL = re.compile(rb"[\x01-\x06\x10-\x1a\x1c-\x1f]")  # those that no terminal sends
_PIECE = 20_000  # characters
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)
}


def text_of(data: bytes) -> str:
    for signature, message in _NOT_TEXT.items():
        if re.match(signature, data, re.DOTALL):
            raise Unreadable(Rule.NOT_TEXT, message, line=1)
    start = data[:4096]
    if encoding := _wide_encoding(start):
        return data.decode(encoding, "replace")
    if len(_CONTROL.findall(start)) > 100 + 4 * start.count(b"\n"):
        raise Unreadable(Rule.NOT_TEXT, f"This is not text. {_PASTE}", line=1)
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Byte by byte, so that one stray byte does not garble the UTF-8 around it.
        text = data.decode(errors="surrogateescape")
        # In pieces, as no other thread runs during one.
        pieces = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
        return "".join([piece.translate(_STRAY_BYTES) for piece in pieces])


def _wide_encoding(start: bytes) -> str | None:
    for marks, encoding in _MARKS.items():
        if start.startswith(marks):
            return encoding
    # NULs alone prove nothing: a grid that was never filled prints them too.
    line_ends = start.count(b"\n") + start.count(b"\r")
    for encoding in ("utf-16-le", "utf-16-be"):
        text = start.decode(encoding, "replace")
        is_mostly_ascii = len(text.encode("ascii", "ignore")) > len(text) / 2
        keeps_lines = text.count("\n") + text.count("\r") == line_ends > 0
        if is_mostly_ascii and keeps_lines and "\0" not in text:
            return encoding
    return None
