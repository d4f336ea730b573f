"""Print a benchmark's table, and rewrite it in the page of the manual that shows it."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).parent.parent


def dataset(name: str) -> Path:
    folder = os.environ.get("SHORTMARK_DATASETS")
    if not folder:
        sys.exit("Set SHORTMARK_DATASETS to the folder of public data (see docs/developers/accuracy.md).")
    return Path(folder, name)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def publish(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    table = "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
    print(f"\n{name}\n{table}", flush=True)
    block = re.compile(rf"(<!-- bench:{re.escape(name)} -->\n).*?(<!-- /bench -->)", re.DOTALL)
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        text, found = block.subn(lambda match: match[1] + table + match[2], page.read_text("utf-8"))
        if found:
            page.write_text(text, "utf-8")
