"""Every mistake gets one line and exit status 2, whatever the command."""

import subprocess
from pathlib import Path

import pytest

from tests.support.server import command, complaint, nodice


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--frob"], "--frob"),
        (["odds"], "command"),
        (["serve", "--port", "99999"], "--port"),
        (["serve", "--db", ".", "--no-browser"], "is a folder"),
        (["initiative", "Ada="], "Ada="),
    ],
)
def test_a_mistake_is_named(arguments, words):
    assert words in complaint(*arguments)


def test_no_command_shows_the_help():
    result = nodice()
    assert (result.returncode, "serve" in result.stdout) == (0, True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_one_line():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(
            command("odds", "check"), stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (result.returncode, result.stderr) == (2, "nodice: No space left on device.\n")
