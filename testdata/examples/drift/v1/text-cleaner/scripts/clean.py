"""Tidy the whitespace in a text file."""

import sys
from pathlib import Path

MAX_BYTES = 1_000_000


def clean(text):
    return " ".join(text.split())


def main():
    path = Path(sys.argv[1])
    if path.stat().st_size > MAX_BYTES:
        sys.exit("the file is too large")
    lines = [line for line in path.read_text().splitlines() if line.strip()]
    for line in lines:
        print(clean(line))


if __name__ == "__main__":
    main()
