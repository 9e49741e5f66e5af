"""What passes between a build and its workers."""

import pickle
from typing import Literal, NamedTuple

from fourfold.files import Reads, digest

Kind = Literal["figure", "snippet", "columns", "predictions", "scores", "areas", "drafts"]


class Job(NamedTuple):
    """A piece of work for a worker process."""

    kind: Kind
    name: str  # a hash of the description
    packed: bytes  # the description, pickled; only the worker that runs the job unpickles it


class JobOutput(NamedTuple):
    """A job's result, and the files that it read."""

    value: object
    reads: Reads
    cacheable: bool = True  # False if the result depends on something whose changes cannot be detected


def job(kind: Kind, description: object) -> Job:
    """The job for a description. Equal descriptions give the same job."""
    return Job(kind, digest(ascii(description).encode()), pickle.dumps(description))
