"""Watching the processes that a test has started."""

import time

import psutil

PATIENCE_SECONDS = 120


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


def descendant(pid, module):
    """Waits for the process under this one that runs the module."""

    def matches():
        found = psutil.Process(pid).children(recursive=True)
        return [each for each in found if module in each.as_dict(["cmdline"], [])["cmdline"]]

    return wait_until(matches)[-1]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
