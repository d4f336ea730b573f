from django.apps import AppConfig


class ShortmarkConfig(AppConfig):
    name = "shortmark"

    def ready(self) -> None:
        import shortmark.celery  # noqa: F401  (so that tasks are sent to our broker)
