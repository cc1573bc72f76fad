"""Runs a command, and prints its status, CPU seconds, clock seconds and peak kilobytes.

A child's peak memory starts at that of its parent, so the parent has to be small.
"""

import os
import sys
import time

if __name__ == "__main__":
    start = time.perf_counter()
    silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    pid = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence)
    _, status, usage = os.wait4(pid, 0)
    cpu, wall = usage.ru_utime + usage.ru_stime, time.perf_counter() - start
    print(os.waitstatus_to_exitcode(status), cpu, wall, usage.ru_maxrss)
