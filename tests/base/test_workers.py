import os
import signal
import subprocess
import sys

import pytest

from vkit.base.errors import VkitError
from vkit.base.workers import pool

PARENT = """
import os, signal, time
from vkit.base.workers import pool
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job begins by ignoring it
with pool(1) as workers:
    print(workers.submit(os.getpid).result(), flush=True)
    workers.submit(time.sleep, 60).result()
"""


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_workers_end_with_their_parent(name):
    with subprocess.Popen(
        [sys.executable, "-c", PARENT], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as parent:
        assert int(parent.stdout.readline()) != parent.pid
        parent.send_signal(getattr(signal, name))
        assert parent.communicate(timeout=30)[0] == b""  # the pipe stays open for as long as a worker has it


def test_a_worker_that_dies_gives_a_plain_error():
    with pytest.raises(VkitError, match="a worker process died"), pool(1) as workers:
        workers.submit(os._exit, 1).result()
