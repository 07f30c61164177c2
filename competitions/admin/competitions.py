from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from competitions.admin.base import ScopedAdmin
from competitions.models import Competition


@admin.register(Competition)
class CompetitionAdmin(ScopedAdmin):
    competition_path = "pk"
    fields = readonly_fields = ["title"]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return redirect("admin:setup-start")
