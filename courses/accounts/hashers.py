from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2(Argon2PasswordHasher):
    """Argon2id as OWASP recommends it. Django's 100 MiB would keep a class waiting at the start of a test."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
