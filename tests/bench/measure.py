"""Readings that the benchmarks share."""

import re
import time
from pathlib import Path
from statistics import median

is_smallest = False  # set by --smallest, before any benchmark is imported


def size(full, *, smallest):
    return smallest if is_smallest else full


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def milliseconds(seconds):
    p50, p99, worst = (percentile(seconds, share) * 1000 for share in (0.5, 0.99, 1))
    return f"p50 {p50:.2f} ms, p99 {p99:.2f} ms, worst {worst:.2f} ms"


def cpu_seconds(server):
    """With its workers'. The number is Linux's id for a process's CPU clock."""
    return sum(time.clock_gettime(~pid << 3 | 2) for pid in server.process_ids())


def ratio(ones, others):
    """Of two cases that ran in the same rounds."""
    each = [one / other for one, other in zip(ones, others, strict=True)]
    return f"{median(each):.2f} (rounds from {min(each):.2f} to {max(each):.2f})"


def peak_megabytes(server):
    """The sum of the peaks of the server and its workers."""
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in server.process_ids())
    return sum(int(re.search(r"VmHWM:\s+(\d+)", it)[1]) for it in statuses) * 1024 / 1e6


async def cost_of(request, server, times):
    """The server's CPU seconds for each."""
    before = cpu_seconds(server)
    for _ in range(times):
        await request()
    return (cpu_seconds(server) - before) / times
