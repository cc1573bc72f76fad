"""`python -m benchmarks [NAME...]` runs each module here that has a `main`."""

import pkgutil
import sys
from importlib import import_module

import benchmarks
from benchmarks import measure

sys.path.insert(0, str(measure.ROOT / "codegen"))
known = {
    module.name: main
    for module in pkgutil.iter_modules(benchmarks.__path__)
    if not module.name.startswith("_")
    and (main := getattr(import_module(f"benchmarks.{module.name}"), "main", None))
}
if unknown := set(sys.argv[1:]) - known.keys():
    sys.exit(f"no benchmark {', '.join(unknown)}; there are {', '.join(known)}")
for name in sys.argv[1:] or known:
    print(f"\n{name}")
    known[name]()
sys.exit(f"\nmissed: {'; '.join(measure.missed)}" if measure.missed else 0)
