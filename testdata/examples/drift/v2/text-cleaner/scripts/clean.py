"""Tidy the whitespace in a text file."""

import csv
import sys
from pathlib import Path

MAX_BYTES = 1_000_000


def clean(text):
    return " ".join(text.split())


def clean_table(lines):
    rows = [[clean(cell) for cell in row] for row in csv.reader(lines)]
    csv.writer(sys.stdout).writerows(rows)


def main():
    path = Path(sys.argv[1])
    if path.stat().st_size > MAX_BYTES:
        sys.exit("the file is too large")
    lines = [line for line in path.read_text().splitlines() if line.strip()]
    if path.suffix == ".csv":
        return clean_table(lines)
    for line in lines:
        print(clean(line))


if __name__ == "__main__":
    main()
