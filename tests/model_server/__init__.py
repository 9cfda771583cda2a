"""A stand-in for a model server, which answers every request that Loom makes from the request alone."""

from tests.model_server.faults import PASSING_FAULTS, Fault
from tests.model_server.prompt import Prompt
from tests.model_server.server import ModelServer

__all__ = ["PASSING_FAULTS", "Fault", "ModelServer", "Prompt"]
