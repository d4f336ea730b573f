class Preview:
    """An upload's page, whose form is sent back as a browser would send it."""

    def __init__(self, client, response):
        assert response.status_code == 302, response.context["form"].errors
        self.client, self.url = client, response.url
        self.response = client.get(self.url)

    @property
    def text(self):
        return self.response.text

    @property
    def counts(self):
        return {name: count for name, count in self.response.context["plan"].counts.items() if count}

    def field(self, kind, number=0):
        return [name for name in self.response.context["form"].fields if name.startswith(f"{kind}-")][number]

    def update(self, **changes):
        shown = {field.name: field.value() for field in self.response.context["form"]}
        data = {name: value for name, value in (shown | changes).items() if value not in (False, None)}
        self.response = self.client.post(self.url, data, follow=True)
        return self

    def confirm(self, **changes):
        return self.update(confirm="", **changes)
