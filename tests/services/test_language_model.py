"""A production site calls its language model with the workers and queues that it already has."""

from tests.chat_server import LoopbackChat
from tests.services.processes import until
from tests.services.site import ROOT, Site

KEY = "sk-very-secret"
SWITCH_ON = """
from grading.opinions import consent
from tests.cast import add_answers, build_cast
cast = build_cast()
add_answers(cast.question, [f"It takes {n} hours." for n in range(7)])
consent.switch_on(cast.course, consent.destination(), sends_earlier=True)
"""
COUNT = "from grading.models import StoredOpinion; print(StoredOpinion.objects.count())"


def test_workers_share_one_limit_and_log_no_key(tmp_path, postgresql, redis, models):
    with LoopbackChat(key=KEY) as chat:
        variables = chat.environment | {"SHORTMARK_LLM_CONCURRENCY": "2", "PYTHONPATH": str(ROOT)}
        with Site.in_production(tmp_path, postgresql, redis, **variables) as site:
            chat.may_reply.clear()
            site.run("shell", "--verbosity=0", "-c", SWITCH_ON)
            site.start("worker", "--processes=2")
            site.start("beat")
            until(lambda: chat.in_hand == 2, "the first calls")
            chat.may_reply.set()
            until(lambda: len(chat.asked) == 8, "every call")
            until(lambda: site.run("shell", "--verbosity=0", "-c", COUNT).strip() == "8", "every opinion")
            assert (len(chat.asked), chat.most_at_once) == (8, 2)
            assert KEY not in site.logs
