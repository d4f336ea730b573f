# A whole site on one machine. It reads its variables from deploy/.env: see docs/admins/deployment.md.

x-shortmark: &shortmark
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    SHORTMARK_URL: ${SHORTMARK_URL:?Set SHORTMARK_URL in deploy/.env}
    SHORTMARK_SECRET_KEY: ${SHORTMARK_SECRET_KEY:?Set SHORTMARK_SECRET_KEY in deploy/.env}
    DATABASE_URL: postgres://shortmark:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}@database/shortmark
    CELERY_BROKER_URL: redis://broker/0
    SHORTMARK_PROXY_STAMPS_ARRIVAL: "1"
  volumes: [models:/models, backups:/backups]
  depends_on:
    migrate: { condition: service_completed_successfully }
    broker: { condition: service_started }

services:
  # gunicorn listens on a socket that only the proxy shares, so nothing else can forge the proxy's headers.
  web:
    <<: *shortmark
    command: web --bind unix:/sockets/web
    volumes: [sockets:/sockets]
  proxy:
    image: nginx:stable
    restart: unless-stopped
    depends_on: [web]
    ports: ["80:80", "443:443"]
    command:
      - sh
      - -ec
      - |
        sed 's|127.0.0.1:8000|unix:/sockets/web|' /shortmark.conf > /etc/nginx/conf.d/default.conf
        sed -i 's|worker_connections .*|worker_connections 4096;|' /etc/nginx/nginx.conf
        exec nginx -g 'daemon off;'
    volumes:
      - ./nginx.conf:/shortmark.conf:ro
      - ./tls:/etc/shortmark/tls:ro
      - sockets:/sockets
  worker:
    <<: *shortmark
    command: worker --only scoring
    cpu_shares: 128
  slow-worker:
    <<: *shortmark
    command: worker --only slow
    cpu_shares: 128
  beat:
    <<: *shortmark
    command: beat
  migrate:
    <<: *shortmark
    command: migrate
    restart: "no"
    depends_on:
      database: { condition: service_healthy }
  database:
    image: postgres:17
    restart: unless-stopped
    # A failed statement, or an error's detail, would put an answer in the log.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: shortmark
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username shortmark
      interval: 3s
      retries: 40
  broker:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""] # it holds nothing that the database does not

volumes:
  backups:
  database:
  models:
  sockets:
