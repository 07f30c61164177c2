"""The settings for accounts and signing in."""

SIGN_IN_APPS = ["allauth", "allauth.account"]
SIGN_IN_MIDDLEWARE = ["allauth.account.middleware.AccountMiddleware"]
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
