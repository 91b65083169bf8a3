"""Who takes part in a study: each participant's name, policy and private key, kept in the study's folder."""

import random
import secrets
from pathlib import Path

import yaml
from pydantic import BaseModel

from recourse_lib.base import InputError, check_whole, write_atomically
from recourse_lib.base.yaml_files import read_yaml
from recourse_lib.papers.hare.policies.registry import POLICIES

STUDY_VARIABLE = "RECOURSE_STUDY"  # the folder, for the kernels that serve the participants
FILE, FORMAT_VERSION = "study.yml", 1
MOST_PARTICIPANTS = 1000


class Participant(BaseModel):
    name: str
    policy: str
    key: str


class Roster(BaseModel):
    policies: list[str]
    participants: list[Participant] = []


def enrol(folder: Path, count: int | None, policies: list[str]) -> list[Participant]:
    """At least `count` participants; earlier ones stay as they are. Each block gets every policy, in random order."""
    path = folder / FILE
    roster = read_yaml(path, Roster, FORMAT_VERSION) if path.exists() else Roster(policies=policies or ["bayesian"])
    if policies and policies != roster.policies:
        raise InputError(f"{folder} is a study of {', '.join(roster.policies)}. For other policies, take a new folder.")
    for policy in roster.policies:
        POLICIES.load(policy)
    enrolled = roster.participants
    for _ in range(len(enrolled), check_whole("--participants", count or len(enrolled) or 10, 1, MOST_PARTICIPANTS)):
        left = list(roster.policies)
        for earlier in enrolled[len(enrolled) - len(enrolled) % len(roster.policies) :]:
            left.remove(earlier.policy)
        policy = random.SystemRandom().choice(left)
        enrolled.append(Participant(name=f"P{len(enrolled) + 1:03}", policy=policy, key=secrets.token_urlsafe(16)))
    folder.mkdir(parents=True, exist_ok=True)
    content = yaml.safe_dump({"version": FORMAT_VERSION} | roster.model_dump(), sort_keys=False)
    write_atomically(path, content.encode(), private=True)
    return enrolled


def participant_with(key: str, folder: Path) -> tuple[int, Participant] | None:
    """Their number too."""
    numbered = enumerate(read_yaml(folder / FILE, Roster, FORMAT_VERSION).participants)
    return next((pair for pair in numbered if secrets.compare_digest(pair[1].key.encode(), key.encode())), None)
