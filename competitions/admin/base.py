"""What keeps every admin page inside the competitions that its user runs."""

from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from competitions import access
from competitions.views.base import user_of


class ScopedAdmin(admin.ModelAdmin):
    """Any organiser may use it, on their own rows. Adding and deleting are off until a subclass allows them."""

    competition_path = "competition"
    show_full_result_count = False
    list_per_page = 50

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows, user = super().get_queryset(request), user_of(request)
        if user.is_superuser:
            return rows
        return rows.filter(**{f"{self.competition_path}__in": access.organised_by(user).values("pk")})

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class CompetitionFilter(admin.SimpleListFilter):
    """Django's own filter for a foreign key would list everybody's competitions."""

    title = "competition"
    parameter_name = "competition"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(access.organised_by(user_of(request)).values_list("slug", "title"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(competition__slug=self.value()) if self.value() else queryset
