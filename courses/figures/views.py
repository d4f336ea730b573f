from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from courses.access import INSTRUCTOR, Request, fetch
from courses.figures.forms import FigureForm
from courses.models import Course


@require_POST
def add_figure(request: Request, course_id: int) -> HttpResponse:
    """For the editor's script, which puts the Markdown where the instructor is typing."""
    from courses.pages.markup import to_html  # its libraries would slow every command's start

    form = FigureForm(fetch(request, Course, course_id, INSTRUCTOR), request.POST, request.FILES)
    if markdown := form.save():
        return JsonResponse({"markdown": markdown, "html": to_html(markdown)})
    errors = [str(error) for field in form for error in field.errors]
    return JsonResponse({"error": " ".join(errors)}, status=400)
