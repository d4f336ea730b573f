from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def together(*jobs):
    """Run each job in a thread of its own, all at the same moment. Returns their results."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
