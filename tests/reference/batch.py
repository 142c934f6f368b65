"""Run many scripts under the reference, paying for Python's start-up once.

Standard input is a JSON list of jobs, and standard output a JSON list of their
exit statuses. Each job runs in a fork, so none can affect another.
"""

import contextlib
import gc
import importlib
import json
import os
import resource
import sys
from pathlib import Path
from typing import TypedDict

import run

CPU_SECONDS = 120  # for one script: the reference hangs on some inputs
SLOW_IMPORTS = ("numpy", "networkx", "matplotlib.pyplot")


class Job(TypedDict):
    path: str
    args: list[str] | None
    seed: int
    dir: str
    stdout: str
    stderr: str


def preload(jobs: list[Job]) -> None:
    """Import what several jobs would each import."""
    os.environ.setdefault("MPLBACKEND", "Agg")
    sources = [Path(job["path"]).read_bytes() for job in jobs]
    modules = {"simpy"} | {m for m in SLOW_IMPORTS if any(m.encode() in s for s in sources)}
    if any(run.may_use_numpy(Path(j["path"]), s) for j, s in zip(jobs, sources, strict=True)):
        modules.add("numpy.random")
    for name, module in run.flat_index().items():
        if any(name.encode() in source for source in sources):
            modules.add(module)
    for module in sorted(modules):
        with contextlib.suppress(ImportError):  # the job that needs it will say so
            importlib.import_module(module)


def become(job: Job) -> None:
    """Run one job as this process's main program."""
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    for descriptor, name in ((1, job["stdout"]), (2, job["stderr"])):
        os.dup2(os.open(name, os.O_WRONLY | os.O_CREAT, 0o666), descriptor)
    os.chdir(job["dir"])
    run.run(Path(job["path"]), job["args"] or [], job["seed"])


def main() -> None:
    jobs: list[Job] = json.load(sys.stdin)
    if len(jobs) > 1:
        preload(jobs)
    gc.freeze()  # or each fork would copy every page that its last collection visits
    statuses = []
    for job in jobs:
        child = os.fork()
        if child == 0:
            become(job)
            return
        statuses.append(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    json.dump(statuses, sys.stdout)


if __name__ == "__main__":
    main()
