"""Real processes for tests: `grounds` commands, PostgreSQL and Redis, all on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, what, seconds=300):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"never saw {what}"
        time.sleep(0.5)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def kill(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@contextmanager
def running(*command, **options):
    """Its output goes to a file in the working folder, and is shown when a test fails."""
    with tempfile.NamedTemporaryFile(dir=".", suffix=".log", delete=False) as log:
        process = subprocess.Popen(
            list(map(str, command)), stdout=log, stderr=log, start_new_session=True, **options
        )
        try:
            yield process
        finally:
            kill(process)
            print(command, Path(log.name).read_text(errors="replace")[-4000:])


def running_grounds(*arguments):
    return running(sys.executable, "-m", "grounds_pipeline", *arguments)


def _program(name):
    debian = os.pathsep.join(map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))))
    found = shutil.which(name) or shutil.which(name, path=debian)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


@contextmanager
def postgres():
    """Yields the URL of an empty database. PostgreSQL refuses to run as root."""
    initdb, server, ready = map(_program, ("initdb", "postgres", "pg_isready"))
    as_user = {"user": "postgres"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as folder:
        if as_user:
            shutil.chown(folder, "postgres")
        options = {"cwd": folder, **as_user}
        create = [initdb, "-D", folder, "-U", "grounds", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(create, check=True, capture_output=True, **options)
        port = str(free_port())
        with running(
            server, "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", folder, **options
        ) as process:
            ask = [ready, "-q", "-h", "127.0.0.1", "-p", port]
            eventually(lambda: subprocess.run(ask, check=False).returncode == 0, "PostgreSQL", 60)
            try:
                yield f"postgresql://grounds:a-database-password@127.0.0.1:{port}/postgres"
            finally:
                process.send_signal(signal.SIGQUIT)
                process.wait()


@contextmanager
def redis():
    port = free_port()
    with running(_program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""):
        eventually(lambda: listening(port), "Redis", 60)
        yield f"redis://127.0.0.1:{port}/0"
