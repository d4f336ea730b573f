from django.apps import AppConfig


class GradingConfig(AppConfig):
    name = "grading"

    def ready(self) -> None:
        import grading.keys.receivers
        import grading.lti.entering.disconnecting
        import grading.lti.grades.triggers
        import grading.notices.receivers
        import grading.receivers  # noqa: F401
