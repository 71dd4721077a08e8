"""What the installed wheel says of its licences."""

import re
from importlib.metadata import distribution
from pathlib import Path

WHEEL = distribution("cryptkicker")


def test_the_expression_names_every_licence_of_the_models():
    manifests = list((Path(__file__).parents[3] / "models").glob("*/Cargo.toml"))
    assert manifests
    for manifest in manifests:
        terms = re.search(r'^license = "(.*)"', manifest.read_text("utf-8"), re.MULTILINE)[1]
        assert set(terms.split()) <= set(WHEEL.metadata["License-Expression"].split()), manifest


def test_the_crates_notices_come_with_it():
    (notices,) = (file for file in WHEEL.files if file.name == "NOTICE-CRATES")
    assert all(f"{name}-" in notices.read_text("utf-8") for name in ("pyo3", "rayon", "ring"))
