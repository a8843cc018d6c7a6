import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from lsp.editor import EASY, HARD

CHECKOUT = Path(__file__).parents[2]
EDITORS = Path(os.environ.get("STUMBLE_EDITORS", CHECKOUT / ".editors")).absolute()


@pytest.fixture
def environment(tmp_path):
    """`stumble` and the editors are on the path, and nobody's own configuration is."""
    path = os.pathsep.join(
        [str(Path(sys.executable).parent), str(EDITORS / "bin"), os.environ["PATH"]]
    )
    for program in ("nvim", "hx", "emacs", "tmux"):
        assert shutil.which(program, path=path), f"No {program}: run tests/editors/install.sh"
    folders = {f"XDG_{name}_HOME": str(tmp_path / name) for name in ("CONFIG", "DATA", "STATE")}
    return os.environ | folders | {"PATH": path, "LC_ALL": "C.UTF-8"}


@pytest.fixture
def snippets():
    """The code blocks under a heading of docs/editors.md."""
    page = (CHECKOUT / "docs" / "editors.md").read_text(encoding="utf-8")

    def under(heading):
        section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
        return re.findall(r"(?ms)^```\w+\n(.*?)^```", section)

    return under


@pytest.fixture
def text():
    # The emoji and the accent put the sentence at a different column in each encoding.
    return f"Café 😀 is open. {HARD} {EASY}\n"
