from tests.scanned_class import scanned_class
from tests.scanned_piles import scanned

__all__ = ["scanned", "scanned_class"]
