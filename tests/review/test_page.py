import json
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from loom_pipeline.cli.review import review
from loom_pipeline.errors import InputError
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.review.page import build_page
from tests.locomo_samples import plain_sample


class Elements(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.data = [], None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, text):
        if self.tags and self.tags[-1][1].get("id") == "data" and self.data is None:
            self.data = json.loads(text)


@pytest.fixture
def data_file(tmp_path):
    path = tmp_path / "data.json"
    path.write_text(json.dumps([plain_sample()]))
    return path


def test_the_same_data_gives_the_same_page():
    assert build_page(parse_samples(plain_sample())) == build_page(parse_samples(plain_sample()))


def test_text_adds_no_element():
    text = "</script><!--<script><img src=x> {{ mark }} \x00"
    sample = plain_sample() | {"sample_id": text}
    sample["conversation"]["session_1"][0]["text"] = f"{text}\ud800"
    plain, marked = (Elements(build_page(parse_samples(each))) for each in (plain_sample(), sample))
    assert [tag for tag, _ in marked.tags] == [tag for tag, _ in plain.tags]
    assert marked.data["samples"][0]["sessions"][0]["turns"][0]["text"] == f"{text}\ufffd"


def test_a_page_replaces_only_a_page(data_file, tmp_path):
    out = tmp_path / "new" / "page.html"
    review(data_file, out)
    review(data_file, out)
    before = data_file.read_bytes()
    for other, expected in [(data_file, "is not a review page"), (tmp_path, "is a folder")]:
        with pytest.raises(InputError, match=expected):
            review(data_file, other)
    assert data_file.read_bytes() == before


def test_the_command_needs_no_dagster(data_file, tmp_path):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "loom_pipeline",
        "review",
        data_file,
        "--out",
        "p.html",
    ]
    imports = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert (tmp_path / "p.html").exists()
    assert "loom_pipeline.review.page" in imports and "dagster" not in imports
