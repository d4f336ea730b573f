from queue import Queue
from threading import Event

from courses.queue import Outbox
from shortmark.celery import app


class Task:
    """Its broker hangs on the first message, and then fails."""

    def __init__(self):
        self.sent, self.gives_up = Queue(), Event()

    def delay(self, message):
        self.sent.put(message)
        if message == "first":
            self.gives_up.wait(60)
            raise ConnectionError


def test_no_one_waits_for_a_broker_that_hangs_and_equal_messages_go_as_one():
    task, outbox = Task(), Outbox()
    outbox.add(task, ("first",))
    assert task.sent.get(timeout=60) == "first"
    for _ in range(100):
        outbox.add(task, ("again",))
    assert task.sent.empty()
    task.gives_up.set()
    assert task.sent.get(timeout=60) == "again"
    outbox.add(task, ("last",))
    assert task.sent.get(timeout=60) == "last"


def test_scoring_shares_no_queue_with_imports_or_mail():
    app.loader.import_default_modules()
    queues = {name: app.amqp.router.route({}, name)["queue"].name for name in app.tasks}
    assert queues["grading.pipeline.tasks.score"] == queues["grading.pipeline.tasks.sweep"] == "scoring"
    assert (
        queues["grading.transfer.tasks.import_upload"]
        == queues["courses.accounts.mail.send_queued_emails"]
        == "slow"
    )
