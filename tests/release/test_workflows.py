from importlib.resources import files
from pathlib import Path

import yaml

WORKFLOWS = Path(__file__).parents[2] / ".github/workflows"


def steps(name):
    jobs = yaml.safe_load((WORKFLOWS / name).read_text("utf-8"))["jobs"]
    return [step for job in jobs.values() for step in job["steps"]]


def test_a_newsroom_gets_the_workflow_that_this_repository_uses():
    starter = files("schoolpeers") / "starter/pages.yml"
    assert starter.read_text("utf-8") == (WORKFLOWS / "pages.yml").read_text("utf-8")


def test_only_the_audited_public_site_is_uploaded():
    publish = steps("pages.yml")
    every = [*publish, *steps("tests.yml")]
    (upload,) = [step for step in every if "upload" in step.get("uses", "")]
    assert upload["with"] == {"path": "site"}
    assert publish[publish.index(upload) - 1]["run"] == "schoolpeers audit site"
    for script in (step.get("run", "") for step in every):
        assert "--draft" not in script
        # A value pasted into a script would be run as code.
        assert "${{" not in script


def test_publishing_is_by_hand_and_only_the_deploy_job_can_write():
    workflow = yaml.safe_load((WORKFLOWS / "pages.yml").read_text("utf-8"))
    assert list(workflow[True]) == ["workflow_dispatch"]  # YAML reads the key `on` as true
    assert workflow["permissions"] == {}
    assert set(workflow["jobs"]["build"]["permissions"].values()) == {"read"}
