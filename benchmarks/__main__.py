"""Run the named benchmarks, or all of them, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

modules = sorted(Path(__file__).parent.glob("[a-z]*.py"))
every = [module.stem for module in modules if '__name__ == "__main__"' in module.read_text("utf-8")]
if unknown := set(sys.argv[1:]) - set(every):
    sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(every)}.")
runs = {name: subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]) for name in sys.argv[1:] or every}
if failed := [name for name, run in runs.items() if run.returncode]:
    sys.exit(f"These failed: {', '.join(failed)}.")
