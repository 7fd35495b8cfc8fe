"""Cardgolf beside its peers, in one run. Each figure is a ratio, the median of several turns."""

import argparse
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
PARTS = {name: f"{name}.py" for name in ("peers", "release", "caches", "growth", "app")}
PARTS["server"] = "server_load.py"

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    sys.exit(max(subprocess.call([sys.executable, HERE / PARTS[part]]) for part in parts))
