import os
import subprocess
import sys

import pytest

from commands import project as project
from commands import stumble as stumble


@pytest.fixture
def write(project):
    def write(name, content):
        path = project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def start():
    """Starts a command as a process of its own, with pipes."""
    started = []

    def start(*arguments, env=None, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "stumble_server", *arguments]
        started.append(subprocess.Popen(command, env=os.environ | (env or {}), **pipes | options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
