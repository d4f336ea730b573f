"""The Django project: settings, root URLs, the Celery app and the commands that run the site."""
