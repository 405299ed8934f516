"""What is known of concepts, compiled into read-only index files and stacked in layers."""

from conceptsum.knowledge.codes import Kind
from conceptsum.knowledge.layer import Layer, starter_pack
from conceptsum.knowledge.stack import Entry, Knowledge

__all__ = ["Entry", "Kind", "Knowledge", "Layer", "starter_pack"]
