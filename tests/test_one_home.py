"""Rules that have one home are written nowhere else."""

import re
from collections import Counter
from pathlib import Path

from django.apps import apps

ROOT = Path(__file__).parent.parent


def files_that_match(pattern, *folders):
    paths = [
        path for folder in folders for end in ("py", "html") for path in (ROOT / folder).rglob(f"*.{end}")
    ]
    found = [path for path in paths if re.search(pattern, path.read_text("utf-8"))]
    return {path.relative_to(ROOT).as_posix() for path in found if "migrations" not in path.parts}


def test_only_the_question_model_interprets_an_outcome():
    """Others may store it, offer its choices and show its label."""
    named = r"Outcome\.[A-Z]"
    compared = r"\.outcome\s*(==|!=|in\b|not in\b)|(==|!=)\s*[\w.]+\.outcome\b"
    filtered = r"__outcome\b|\boutcome__|\b(filter|exclude|get|Q|When)\([^()]*\boutcome="
    found = files_that_match(f"{named}|{compared}|{filtered}", "courses", "grading", "shortmark", "templates")
    assert found == {"courses/models/assignments.py"}


def test_courses_follows_no_relation_into_grading():
    relations = [
        relation
        for model in apps.get_app_config("courses").get_models()
        for relation in model._meta.related_objects
        if relation.related_model._meta.app_label == "grading"
    ]
    names = "|".join({name for one in relations for name in (one.name, one.get_accessor_name())})
    assert "mark" in names.split("|")
    in_query = rf"\b({names})__|__({names})\b|\b({names})=None"
    in_string = rf"(_related|values|values_list|Count|Sum|F|getattr|hasattr)\([^()]*\"({names})\""
    as_attribute = rf"(answer|question|submission|assignment|course|enrolment|user)\.({names})\b"
    assert files_that_match(f"{in_query}|{in_string}|{as_attribute}", "courses", "templates/courses") == set()


def test_no_class_name_has_two_meanings():
    sources = files_that_match(r"\bclass ", "courses", "grading", "shortmark")
    names = Counter(
        name
        for path in sources
        for name in re.findall(r"(?m)^ *class (\w+)[(:]", (ROOT / path).read_text("utf-8"))
    )
    required_by_django = {"Command", "Meta"}
    assert {name for name, count in names.items() if count > 1} == required_by_django
