"""How a service says no. The text is for the user; `status` is for the HTTP doors."""


class Refused(Exception):
    status = 400


class Closed(Refused):
    status = 403


class TooLarge(Refused):
    status = 413


class OverLimit(Refused):
    status = 429
