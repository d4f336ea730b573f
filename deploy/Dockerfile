# Built from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY pyproject.toml README.md LICENSE /source/
COPY shortmark /source/shortmark
COPY courses /source/courses
COPY grading /source/grading
COPY templates /source/templates
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --create-home shortmark \
    && install --directory --owner shortmark --mode 700 /models /backups \
    && install --directory --owner shortmark /sockets

USER shortmark
WORKDIR /home/shortmark
ENV SHORTMARK_MODELS=/models
ENTRYPOINT ["shortmark"]
CMD ["web", "--bind", "0.0.0.0:8000"]
