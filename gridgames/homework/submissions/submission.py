"""One student's files, and who the student is."""

from enum import StrEnum
from typing import NamedTuple


class Platform(StrEnum):
    CANVAS = "canvas"
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    GRADESCOPE = "gradescope"


class File(NamedTuple):
    # Within the submission, as the student named it. It has "/" between folders, and never
    # starts with one or holds "..", so it is safe to write under another folder.
    name: str
    data: bytes = b""
    problem: str | None = None  # why it could not be read
    path: str = ""  # where it was found, such as class.zip/doejane_1_2_tests.txt


class Submission(NamedTuple):
    student: str  # the platform's name for them, or else the folder's or file's
    id: str | None = None  # the platform's id for them; on Blackboard, their username
    files: tuple[File, ...] = ()
    problems: tuple[File, ...] = ()  # the files that could not be read
    platform: Platform | None = None
    username: str | None = None  # Blackboard's
    email: str | None = None  # Gradescope's
    is_late: bool = False  # only Canvas says
    partners: tuple[str, ...] = ()  # the rest of a Gradescope group, who have the same files
    path: str = ""  # where it was found
