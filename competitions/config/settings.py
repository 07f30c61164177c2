"""Django's settings, from the environment. docs/settings.md lists every variable."""

from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF

from competitions.config.sign_in import *  # noqa: F403
from competitions.config.sign_in import SIGN_IN_APPS, SIGN_IN_MIDDLEWARE
from competitions.runtime import data_folder

env = environ.Env()
MEGABYTE = 2**20
PACKAGE_DIR = Path(__file__).resolve().parent.parent

DATA_DIR = data_folder.location()
data_folder.prepare(DATA_DIR)
SECRET_KEY = env.str("LIFTBOARD_SECRET_KEY", "") or (DATA_DIR / "secret").read_text()
DEBUG = env.bool("LIFTBOARD_DEBUG", False)

PUBLIC_URL = env.str("LIFTBOARD_PUBLIC_URL", "").rstrip("/") or data_folder.last_address(DATA_DIR)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", urlsplit(PUBLIC_URL).hostname]

MAX_UPLOAD_BYTES = int(env.float("LIFTBOARD_MAX_UPLOAD_MB", 50) * MEGABYTE)
MAX_TABLE_BYTES = int(env.float("LIFTBOARD_MAX_TABLE_MB", 500) * MEGABYTE)
LEASE_SECONDS = env.float("LIFTBOARD_LEASE_SECONDS", 15)

INSTALLED_APPS = [
    "competitions",
    "competitions.apps.OrganiserAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "ninja",
    *SIGN_IN_APPS,
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    *SIGN_IN_MIDDLEWARE,
]
ROOT_URLCONF = "competitions.config.urls"
WSGI_APPLICATION = "competitions.config.wsgi.application"
AUTH_USER_MODEL = "competitions.User"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The wheel carries the checkout's top-level templates inside the package.
_packaged_templates = PACKAGE_DIR / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_packaged_templates if _packaged_templates.is_dir() else PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
TIME_ZONE = env.str("LIFTBOARD_TIME_ZONE", "UTC")

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db_url("DATABASE_URL") | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "liftboard.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    }

CACHES = {
    # In the database, so that every web process shares it and sign-in works while Redis is down.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "liftboard_cache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    },
    "process": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}

MEDIA_ROOT = DATA_DIR / "files"
STORAGES = {
    "default": {"BACKEND": "competitions.runtime.storage.DurableStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

REDIS_URL = env.str("REDIS_URL", "")
CELERY_TASK_DEFAULT_QUEUE = "live"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 5}
else:
    _queue = DATA_DIR / "run" / "queue"
    _queue.mkdir(exist_ok=True)
    CELERY_BROKER_URL = "filesystem://"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(_queue),
        "data_folder_out": str(_queue),
        "control_folder": str(DATA_DIR / "run" / "exchanges"),
        "polling_interval": 0.02,
    }
