"""What a person sees of the platform in a browser. Nobody signs in: the address says who they are."""

from html import escape

from tests.lms import launches
from tests.lms.web import as_page

FRAME = '<iframe name="tool" title="Tool" style="width: 100%; height: 80vh"></iframe>'
# A tool ends its registration by asking the page that opened it to close it.
CLOSE_ON_REQUEST = """<p role="status"></p><script>
addEventListener("message", (event) => {
  if (event.data.subject !== "org.imsglobal.lti.close") return;
  document.querySelector("iframe").remove();
  document.querySelector("[role=status]").textContent = "Registration closed";
});
</script>"""


def both_ways(title, url, window_url):
    in_frame = f'<a target="tool" href="{escape(url)}">{escape(title)}</a>'
    in_window = f'<a target="_blank" rel="opener" href="{escape(window_url)}">New window: {escape(title)}</a>'
    return f"<p>{in_frame} {in_window}</p>"


def admin(lms, request):
    url = lms.registration_url(request.query["tool"])
    return as_page("Tools", both_ways("Register", url, url) + FRAME + CLOSE_ON_REQUEST)


def course(lms, request, course_id):
    course = lms.courses[course_id]
    start = f"/courses/{course_id}/launch?person={request.query['person']}"
    starts = [(link.title, f"{start}&link={link.id}") for link in course.links] + [("Select content", start)]
    links = "".join(both_ways(title, url, url + "&target=window") for title, url in starts)
    return as_page(course.title, f"<h1>{escape(course.title)}</h1>{links}{FRAME}")


def start_launch(lms, request, course_id):
    course = lms.courses[course_id]
    person = next(person for person in course.people if person.id == request.query["person"])
    link = next((link for link in course.links if link.id == request.query.get("link")), None)
    return lms.login_form(person, link, course=course, target=request.query.get("target", "iframe")).as_page()


def authorise(lms, request):
    return launches.launch_form(lms, request.query | request.form).as_page()


def deep_link_return(lms, request):
    links = launches.accept_deep_link(lms, request.query.get("request"), request.form.get("JWT", ""))
    titles = ", ".join(link.title for link in links) or "nothing"
    return as_page("Added", f"<h1>Added {escape(titles)}</h1>")
