from django.apps import apps
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model


class Schema:
    """A database's tables, as the migrations applied to it left them."""

    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self.database, self.loader = database, MigrationLoader(database)
        self.applied = set(self.loader.applied_migrations)

    @property
    def is_behind(self) -> bool:
        return not self.applied.issuperset(self.loader.graph.nodes)

    @property
    def is_ahead(self) -> bool:
        squashed = {key for each in self.loader.disk_migrations.values() for key in each.replaces}
        return bool(self.applied - self.loader.disk_migrations.keys() - squashed)

    def models(self) -> list[type[Model]]:
        """Without the tables that link them, which Django makes along with them."""
        state = self.loader.project_state(sorted(self.applied.intersection(self.loader.graph.nodes)))
        models: list[type[Model]] = [*state.apps.get_models(), MigrationRecorder.Migration]
        return [model for model in models if model._meta.managed and not model._meta.proxy]

    def tables(self) -> list[str]:
        """Shortmark's, of whatever release."""
        ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
        return [name for name in self.database.introspection.table_names() if name.startswith(ours)]

    def holds_data(self) -> bool:
        with self.database.cursor() as cursor:
            for table in self.tables():
                cursor.execute(f"SELECT 1 FROM {self.database.ops.quote_name(table)} LIMIT 1")
                if cursor.fetchall() and table.startswith("courses_"):
                    return True
        return False
