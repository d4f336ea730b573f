import io
import json
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from grading.scoring.encoder import encoder_name, is_prepared, prepare
from grading.scoring.encoder.runtime import Encoder
from grading.scoring.types import ScoringError
from tests.grading.scoring.encoder.models import last_layer, write_model

ROOT = Path(__file__).parents[4]
REVISION = "abcdef0123" * 4


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.mark.parametrize(
    ("family", "prefix", "first_position"), [("bert", "", 0), ("xlm-roberta", "roberta.", 2)]
)
def test_a_converted_model_computes_what_its_weights_say(
    tmp_path, cache, in_float32, family, prefix, first_position
):
    source = write_model(tmp_path / "model", family, prefix)
    encoder = in_float32(prepare(source, cache))
    expected = last_layer(source, "ice floats on water", prefix, first_position)

    read, long = encoder.read(["ice floats on water", "stone sinks " * 40])

    np.testing.assert_allclose(read.tokens, expected[1:-1], atol=1e-4)
    np.testing.assert_allclose(read.vector, expected.mean(0) / np.linalg.norm(expected.mean(0)), atol=1e-4)
    assert len(long.tokens) == 80


def test_int8_keeps_the_real_encoders_vectors(encoder, in_float32):
    texts = ["Ice floats because it is less dense than water.", "Le chat dort.", "42"]
    cosines = (encoder.encode(texts) * in_float32(encoder.folder).encode(texts)).sum(axis=1)
    assert cosines.min() > 0.99


def test_two_starters_get_one_whole_copy_and_new_weights_get_another(tmp_path, cache):
    source = write_model(tmp_path / "model")
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda _: prepare(source, cache), range(2))
    assert [path for path in cache.iterdir() if path.is_dir()] == [one] == [other]
    assert Encoder(one, threads=1).name == encoder_name(source, cache)

    write_model(tmp_path / "model", seed=1)
    assert not is_prepared(source, cache)


def test_a_model_that_cannot_be_used_is_refused_with_the_reason(tmp_path, cache):
    with pytest.raises(ScoringError, match="no such folder"):
        prepare(str(tmp_path / "absent"), cache)

    source = write_model(tmp_path / "model", family="gpt2")
    with pytest.raises(ScoringError, match="a gpt2 model, not one of the BERT or RoBERTa family"):
        prepare(source, cache)
    assert not any(path.is_dir() for path in cache.iterdir())

    Path(source, "tokenizer.json").unlink()
    with pytest.raises(ScoringError, match=r"has no tokenizer\.json"):
        prepare(source, cache)


def test_a_prepared_folder_works_by_itself_on_another_server(tmp_path, cache, settings):
    settings.ENCODER, settings.MODELS_DIR = write_model(tmp_path / "model"), cache
    carried = tmp_path / "carried"
    call_command("prepare_encoder", out=carried, stdout=io.StringIO())
    name = encoder_name(settings.ENCODER, cache)
    shutil.rmtree(cache)

    assert Encoder(prepare(str(carried), cache), threads=1).name == name
    assert not cache.exists()
    with pytest.raises(CommandError, match="already exists"):
        call_command("prepare_encoder", out=carried)


@pytest.fixture
def hub(tmp_path):
    """A hub on loopback with one model. While `is_cutting`, it sends only the start of the weights."""
    source = Path(write_model(tmp_path / "model"))

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests += 1
            name = self.path.rpartition("/")[2]
            files = [{"rfilename": path.name} for path in source.iterdir()]
            about = json.dumps({"id": "school/tiny", "sha": REVISION, "siblings": files}).encode()
            body = (source / name).read_bytes() if "/resolve/" in self.path else about
            body = (
                body[:100] if server.is_cutting and self.command == "GET" and "safetensors" in name else body
            )
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", sha256(body).hexdigest())
            self.send_header("X-Repo-Commit", REVISION)
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.is_cutting = 0, False
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_cut_download_leaves_no_broken_copy_and_a_whole_one_is_never_repeated(tmp_path, cache, hub):
    def start():  # the hub's client reads its address on import
        code = f"from grading.scoring.encoder import prepare; prepare('school/tiny', {str(cache)!r}, print)"
        address = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path / "hf")}
        env = os.environ | address | {"HF_HUB_OFFLINE": "0", "no_proxy": "127.0.0.1"}
        return subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=env, capture_output=True, text=True)

    hub.is_cutting = True
    assert "The encoder school/tiny cannot be prepared: the download failed" in start().stderr
    assert not is_prepared("school/tiny", cache)

    hub.is_cutting = False
    size = (tmp_path / "model" / "model.safetensors").stat().st_size
    assert start().stdout.splitlines()[-1] == f"{size} {size}"
    assert encoder_name("school/tiny", cache) == f"school/tiny@{REVISION[:12]}"

    hub.requests = 0
    assert (start().returncode, hub.requests) == (0, 0)


def test_asking_after_the_encoder_or_for_an_explanation_loads_no_model():
    code = (
        "import sys, grading.scoring.encoder; assert 'numpy' not in sys.modules;"
        "import grading.scoring.adaptive;"
        "assert not {'ctranslate2', 'tokenizers', 'scipy', 'sklearn', 'huggingface_hub'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
