import pkgutil
from importlib import import_module

from django.contrib import admin
from django.urls import path

from competitions import views
from competitions.api import api

urlpatterns = [
    *(
        pattern
        for module in pkgutil.iter_modules(views.__path__)
        for pattern in getattr(import_module(f"{views.__name__}.{module.name}"), "urlpatterns", [])
    ),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
]
