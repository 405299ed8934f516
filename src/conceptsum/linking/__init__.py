"""Finding concepts in text, and weighing them in a network."""

from conceptsum.linking.linker import link_collection
from conceptsum.linking.links import Links, Network
from conceptsum.linking.network import build_network
from conceptsum.linking.results import describe, list_mentions

__all__ = ["Links", "Network", "build_network", "describe", "link_collection", "list_mentions"]
