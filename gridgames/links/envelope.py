"""A code's outer form: a version, then fields of bits as text, then a checksum."""

from zlib import crc32

LATEST_FORMAT = 2
MAX_LENGTH = 1600  # the longest drive takes under 1,500
CHECKSUM_LENGTH = 7
INCOMPLETE = "part of it is missing or has changed. Ask for it again, and copy all of it"

_WIDTH = 5  # bits
# No i, l, o or u, which people misread.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_BITS_OF = {letter: f"{value:05b}" for value, letter in enumerate(_ALPHABET)}
_LETTER_OF = {bits: letter for letter, bits in _BITS_OF.items()}


class DamagedCode(ValueError):
    """The one error of reading a code. Its text says why, in words for a player."""


class NewerCode(DamagedCode):
    """The code is whole, but a later version of Grid Games wrote it."""


class Writer:
    def __init__(self) -> None:
        self._fields: list[str] = []

    def write(self, width: int, *values: int) -> None:
        for value in values:
            assert 0 <= value < 1 << width
            self._fields.append(f"{value:0{width}b}")

    def write_sized(self, value: int) -> None:
        """Its width, then its bits, so that a small number takes few."""
        self.write(_WIDTH, value.bit_length())
        if value:
            self.write(value.bit_length(), value)

    def seal(self, format_number: int) -> str:
        body = _ALPHABET[format_number] + _to_text("".join(self._fields))
        return body + _checksum(body)


class Reader:
    def __init__(self, code: str) -> None:
        if len(code) > MAX_LENGTH:
            raise DamagedCode("it is longer than any game's code")
        if strays := [letter for letter in code if letter not in _BITS_OF]:
            raise DamagedCode(f"no code has the character “{strays[0]}”")
        body, checksum = code[:-CHECKSUM_LENGTH], code[-CHECKSUM_LENGTH:]
        if not body or checksum != _checksum(body):
            raise DamagedCode(INCOMPLETE)
        self.format_number = _ALPHABET.index(body[0])
        if self.format_number > LATEST_FORMAT:
            raise NewerCode("it is in a format that only a newer Grid Games could read")
        self._bits = "".join(map(_BITS_OF.__getitem__, body[1:]))
        self._position = 0

    def read(self, width: int) -> int:
        start, self._position = self._position, self._position + width
        if self._position > len(self._bits):
            raise DamagedCode("it stops in the middle of a game")
        return int(self._bits[start : self._position], 2)

    def read_sized(self) -> int:
        width = self.read(_WIDTH)
        return self.read(width) if width else 0

    def read_many(self, width: int, count: int) -> list[int]:
        return [self.read(width) for _ in range(count)]


def _to_text(bits: str) -> str:
    return "".join(_LETTER_OF[bits[at : at + 5].ljust(5, "0")] for at in range(0, len(bits), 5))


def _checksum(body: str) -> str:
    # A whole CRC-32 is certain to catch one changed character.
    return _to_text(f"{crc32(body.encode()):035b}")
