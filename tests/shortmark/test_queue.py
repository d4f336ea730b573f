from queue import Queue
from threading import Event

from courses.queue import Outbox
from grading.pipeline.requests import SCORE_TASK
from grading.transfer.actions import IMPORT_TASK
from shortmark.celery import app


class Broker:
    """It hangs on the first message, and then fails."""

    def __init__(self):
        self.sent, self.gives_up = Queue(), Event()

    def publish(self, message, args):
        self.sent.put(message)
        if message == "first":
            self.gives_up.wait(60)
            raise ConnectionError


def test_no_one_waits_for_a_broker_that_hangs_and_equal_messages_go_as_one():
    broker = Broker()
    outbox = Outbox(broker.publish)
    outbox.add("first", ())
    assert broker.sent.get(timeout=60) == "first"
    for _ in range(100):
        outbox.add("again", ())
    assert broker.sent.empty()
    broker.gives_up.set()
    assert broker.sent.get(timeout=60) == "again"
    outbox.add("last", ())
    assert broker.sent.get(timeout=60) == "last"


def test_scoring_shares_no_queue_with_imports_or_mail():
    app.loader.import_default_modules()
    queues = {name: app.amqp.router.route({}, name)["queue"].name for name in app.tasks}
    assert queues[SCORE_TASK] == queues["grading.pipeline.tasks.sweep"] == "scoring"
    assert queues[IMPORT_TASK] == queues["courses.accounts.mail.send_queued_emails"] == "slow"
