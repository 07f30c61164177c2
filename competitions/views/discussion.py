"""A competition's announcements, and its questions and answers."""

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from competitions.access import Viewer
from competitions.models import Post
from competitions.models.discussion import MAX_POST
from competitions.services import discussion
from competitions.views.base import competition_view, organiser_view, page, telling

QUESTIONS_A_PAGE = 20


@competition_view
def thread(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    competition = viewer.competition
    posts = competition.posts.select_related("author")
    questions = posts.filter(question=None).order_by("-pk").prefetch_related(Prefetch("answers", posts))
    return page(
        request,
        viewer,
        "competition/discussion.html",
        announcements=competition.announcements.all(),
        questions=Paginator(questions, QUESTIONS_A_PAGE).get_page(request.GET.get("page")),
        shows_names=viewer.sees_authors,
        max_length=MAX_POST,
    )


@require_POST
@competition_view
def post(request: HttpRequest, viewer: Viewer, post_id: int | None = None) -> HttpResponse:
    questions = Post.objects.filter(competition=viewer.competition, question=None)
    question = None if post_id is None else get_object_or_404(questions, pk=post_id)
    with telling(request, _("Posted.")):
        discussion.post(viewer, request.POST.get("text", ""), question)
    return _back(viewer)


@require_POST
@competition_view
def remove_post(request: HttpRequest, viewer: Viewer, post_id: int) -> HttpResponse:
    discussion.remove_post(viewer, post_id)
    return _back(viewer)


@require_POST
@organiser_view
def announce(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with telling(request, _("Posted.")):
        discussion.announce(viewer, request.POST.get("text", ""))
    return _back(viewer)


@require_POST
@organiser_view
def remove_announcement(request: HttpRequest, viewer: Viewer, announcement_id: int) -> HttpResponse:
    discussion.remove_announcement(viewer, announcement_id)
    return _back(viewer)


def _back(viewer: Viewer) -> HttpResponse:
    return redirect("discussion", viewer.competition.slug)


urlpatterns = [
    path("c/<slug:slug>/questions/", thread, name="discussion"),
    path("c/<slug:slug>/questions/ask", post, name="ask"),
    path("c/<slug:slug>/questions/<int:post_id>/answer", post, name="answer"),
    path("c/<slug:slug>/questions/<int:post_id>/remove", remove_post, name="remove-post"),
    path("c/<slug:slug>/announcements/", announce, name="announce"),
    path(
        "c/<slug:slug>/announcements/<int:announcement_id>/remove",
        remove_announcement,
        name="remove-announcement",
    ),
]
