import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.preview import Preview


@pytest.fixture
def instructor(cast, client_of):
    return client_of(cast.instructor)


@pytest.fixture
def preview(cast, instructor):
    def upload(content, name="Quiz.csv", route="transfer", client=instructor, course=cast.course):
        file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
        return Preview(client, client.post(reverse(route, args=[course.pk]), {"file": file}))

    return upload
