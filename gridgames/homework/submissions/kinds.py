"""What a file is, by its name."""

from pathlib import PurePosixPath

_SOURCE_SUFFIXES = {
    *(".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hpp", ".java", ".py"),
    *(".cs", ".go", ".js", ".rs"),
}


def is_source(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _SOURCE_SUFFIXES


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def stem_of(name: str) -> str:
    return PurePosixPath(name).stem
