"""The default set-up: a web server, a Celery worker and its timers, all in one process."""
