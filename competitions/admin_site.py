"""The admin site, apart from the `admin` package because Django needs it before any model admin."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class OrganiserSite(admin.AdminSite):
    site_title = "Liftboard"
    site_header = _("Liftboard for organisers")
    index_title = _("Your competitions")

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Use the site's own sign-in page, which is rate limited."""
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next", reverse("admin:index")))
