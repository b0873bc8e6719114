"""Readings that the benchmarks share."""

import re
import time
from pathlib import Path
from statistics import median


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def milliseconds(seconds):
    p50, p99, worst = (percentile(seconds, share) * 1000 for share in (0.5, 0.99, 1))
    return f"p50 {p50:.2f} ms, p99 {p99:.2f} ms, worst {worst:.2f} ms"


def cpu_seconds(server):
    return _cpu_seconds(server.process.pid)


def _cpu_seconds(pid):
    """With its children's. The number is Linux's id for a process's CPU clock."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return time.clock_gettime(~pid << 3 | 2) + sum(_cpu_seconds(int(it)) for it in children)


def ratio(ones, others):
    """Of two cases that ran in the same rounds."""
    each = [one / other for one, other in zip(ones, others, strict=True)]
    return f"{median(each):.2f} (rounds from {min(each):.2f} to {max(each):.2f})"


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6


async def cost_of(request, server, times):
    """The server's CPU seconds for each."""
    before = cpu_seconds(server)
    for _ in range(times):
        await request()
    return (cpu_seconds(server) - before) / times
