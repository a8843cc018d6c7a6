import subprocess
import textwrap

import pytest

from cli.samples import EASY, HARD, HARDER, OTHER_HARD, PLAIN

BACKLOG = f"# Notes\n\n{EASY}\n\n{HARD}\n\nWe like tea.\n"


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


@pytest.fixture
def backlog(write):
    path = write("docs/a é.md", BACKLOG)
    git("init")
    git("add", ".")
    git("commit", "--no-gpg-sign", "--no-verify", "-m", "Add the notes")
    return path


@pytest.fixture
def reported(stumble):
    def reported(*paths):
        result = stumble("check", *paths, "--diff", "HEAD", "--format", "json")
        assert result.status == bool(result.sentences), result.err
        return [each["text"] for each in result.sentences]

    return reported


@pytest.mark.parametrize(
    "edited",
    [
        BACKLOG,
        BACKLOG.replace(HARD, textwrap.fill(HARD, 30)),
        BACKLOG.replace("\n", "\r\n").encode("utf-16"),
        BACKLOG.replace("auditors", "**auditors**"),
        BACKLOG.replace("had appointed", "has appointed"),
        f"{HARD}\n\n{EASY}\n\nWe like tea. We like cake.\n",
    ],
    ids=["untouched", "rewrapped", "saved-on-windows", "bold", "small-fix", "reordered"],
)
def test_the_backlog_is_not_reported(backlog, write, reported, edited):
    write(backlog, edited)
    assert reported() == []


@pytest.mark.parametrize("staged", [True, False])
def test_a_file_that_is_renamed_rewrapped_and_touched_up_is_not_new(
    backlog, write, reported, staged
):
    backlog.unlink()
    write("moved/b.md", BACKLOG.replace(HARD, textwrap.fill(HARD.replace("had", "has"), 30)))
    if staged:
        git("add", "--all")
    assert reported("moved") == []


def test_a_sentence_moved_to_another_file_is_old_but_a_copy_is_new(backlog, write, reported):
    write("b.md", HARD)
    assert reported() == [HARD]
    write(backlog, EASY)
    assert reported() == []


@pytest.mark.parametrize("replacement", [OTHER_HARD, f"{HARD.replace('had', 'has')} {OTHER_HARD}"])
def test_a_new_sentence_cannot_hide_behind_an_old_one(backlog, write, reported, replacement):
    write(backlog, BACKLOG.replace(HARD, replacement))
    assert reported() == [OTHER_HARD]


def test_a_sentence_that_got_harder_shows_its_old_score(backlog, write, stumble, monkeypatch):
    write(backlog, BACKLOG.replace(HARD, HARDER))
    monkeypatch.chdir("docs")
    (found,) = stumble("check", "--diff", "HEAD", "--format", "json").sentences
    assert (found["text"], found["line"]) == (HARDER, 5)
    assert found["was"] < found["score"]


def test_what_got_easier_is_summed_up(backlog, write, stumble):
    write(backlog, BACKLOG.replace(HARD, PLAIN))
    result = stumble("check", "--diff", "HEAD")
    assert result.status == 0
    assert "0 new or harder sentences since HEAD in 1 file. 1 passage got easier" in result.out


def test_everything_is_new_before_the_first_commit(write, reported):
    git("init")
    write("a.md", HARD)
    assert reported() == [HARD]


@pytest.mark.parametrize("name", ["nowhere", "--output=x", "HEAD..HEAD", ""])
def test_an_unknown_revision_is_an_error(backlog, stumble, name):
    result = stumble("check", f"--diff={name}")
    assert result[:2] == (2, "")
    assert f'no revision "{name}"' in result.err


def test_a_folder_outside_git_is_an_error(write, stumble, project, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(project.parent))
    write("a.md", HARD)
    result = stumble("check", "--diff", "HEAD")
    assert result[:2] == (2, "")
    assert "--diff cannot use git" in result.err
